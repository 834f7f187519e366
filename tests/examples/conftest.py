"""An installation in a temporary folder, as a user would have it."""

import os
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("GPUCORE_BUILD_DIR", "build")).resolve()
SOURCE = Path(__file__).parents[2]


class Installation:
    def __init__(self, root):
        self.environment = dict(os.environ)
        for name in ["GPUCORE_LIBRARY_PATH", "LD_LIBRARY_PATH", "PYTHONPATH"]:
            self.environment.pop(name, None)
        self.folder = root
        self.run("meson", "install", "--no-rebuild", "-C", BUILD, "--destdir", root / "root")
        self.root = root / "root"
        self.libraries = self.find("libgpucore.so").parent
        self.bin = self.find("bin/gpucore-info").parent
        # The files still name the prefix that they were configured for.
        for file in (self.libraries / "pkgconfig").iterdir():
            file.write_text(file.read_text().replace("prefix=", f"prefix={self.root}", 1))
        self.environment |= {
            "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig"),
            "PATH": f"{self.bin}:{os.environ['PATH']}",
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        if self.bin == self.root / "usr/bin":  # The loader would find the libraries there.
            self.environment["LD_LIBRARY_PATH"] = str(self.libraries)

    def find(self, pattern):
        return next(self.root.rglob(pattern), None) or pytest.skip(f"{pattern} is not installed")

    def run(self, *command, input=None, **settings):
        done = subprocess.run(
            list(map(str, command)),
            env=self.environment | {name: str(value) for name, value in settings.items()},
            cwd=self.folder,
            input=input,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def make(self, target):
        self.run("make", "-f", SOURCE / "examples/Makefile", target, CFLAGS="-O1 -Wall -Werror")
        return self.folder / target

    @property
    def python_path(self):
        return self.find("gpucore/py.typed").parents[1]


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("installed"))
