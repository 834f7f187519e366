"""An installation, moved from where it was made, and programs that are built against it."""

import os
import re
import shlex
import subprocess

import pytest
from conftest import BUILD

PACKAGES = {"gpucore": "gpucore_", "gpufft": "gpufft_", "gpublas-lite": "gpublas_"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    stage = tmp_path_factory.mktemp("install")
    run("meson", "install", "-C", BUILD, "--destdir", stage / "root")
    return next(stage.rglob("bin/gpucore-info")).parents[1].rename(stage / "moved")


def binaries(prefix):
    files = [path for path in prefix.rglob("*") if path.is_file() and not path.is_symlink()]
    return [path for path in files if path.read_bytes()[:4] == b"\x7fELF"]


def exports(path):
    lines = run("nm", "--dynamic", "--defined-only", path).splitlines()
    return [name for _, kind, name in map(str.split, lines) if kind != "A"]


def flags(prefix, *args):
    path = next(prefix.rglob("gpucore.pc")).parent
    command = ["pkg-config", f"--define-variable=prefix={prefix}", *args]
    words = shlex.split(run(*command, env=os.environ | {"PKG_CONFIG_PATH": str(path)}))
    # The prefix is redefined for GLib too, whose own flags therefore follow.
    return words + shlex.split(run("pkg-config", args[0], "glib-2.0"))


def test_nothing_needs_a_vendors_library(prefix):
    assert len(binaries(prefix)) >= 6
    for path in binaries(prefix):
        needed = re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "--dynamic", path))
        assert needed
        assert not [name for name in needed if re.match(r"lib(OpenCL|cuda|nvrtc|pocl)", name)], path


def test_libraries_export_their_headers_with_versions(prefix):
    declared = " ".join(path.read_text() for path in prefix.rglob("*.h"))
    for library in prefix.rglob("libgpu*.so"):
        start = PACKAGES[library.stem.removeprefix("lib")]
        symbols = exports(library)
        assert all(re.fullmatch(rf"{start}\w+@@GPU\w+_[\d.]+", name) for name in symbols), symbols
        functions = set(re.findall(rf"GPUCORE_API[^;(]*?\b({start}\w+)\(", declared))
        assert {name.split("@")[0] for name in symbols} == functions


@pytest.mark.parametrize("name", ["cuda", "opencl", "pocl"])
def test_a_plugin_exports_one_symbol_and_declares_what_it_opens(prefix, name):
    plugin = next(prefix.rglob(f"gpucore-1/{name}.so"))
    assert exports(plugin) == ["gpucore_backend"]
    assert '"soname"' in run("readelf", "--string-dump=.note.dlopen", plugin)


@pytest.mark.parametrize(
    ("compiler", "language"), [("cc", "-xc -std=c11"), ("c++", "-xc++ -std=c++11")]
)
def test_each_header_compiles_alone(prefix, compiler, language):
    strict = [*language.split(), "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", "-"]
    headers = list(prefix.rglob("*.h"))
    assert len(headers) >= 2
    for header in headers:
        assert not re.search(r"#include <(CL/|cuda)", header.read_text())
        includes = [f"-I{header.parent}", *flags(prefix, "--cflags", "gpucore")]
        run(compiler, *includes, *strict, input=f"#include <{header.name}>\n")


def test_a_program_built_by_pkg_config_finds_the_moved_plugins(prefix, tmp_path):
    source = """
        #include <gpucore.h>
        #include <stdio.h>
        int main(void) {
          for (const GpucoreBackendInfo *const *each = gpucore_get_backends(NULL); *each; each++)
            printf("%s%s\\n", (*each)->path, (*each)->unusable_reason);
        }
    """
    library = next(prefix.rglob("libgpucore.so")).parent
    options = flags(prefix, "--cflags", "gpucore") + flags(prefix, "--libs", "gpucore")
    run("c++", "-xc++", "-", "-o", tmp_path / "program", *options, input=source)
    paths = run(tmp_path / "program", env={"LD_LIBRARY_PATH": str(library)}).splitlines()
    assert paths == [f"{library}/gpucore-1/{name}.so" for name in ["cuda", "opencl", "pocl"]]


def test_the_tools_run_with_no_environment(prefix, tmp_path):
    if not re.search(r"R(UN)?PATH", run("readelf", "--dynamic", prefix / "bin/gpucore-info")):
        pytest.skip("an installation in /usr has no run path")
    assert (next(prefix.rglob("gpucore-1")) / "gpucore-probe").exists()
    assert str(prefix) in run(prefix / "bin/gpucore-info", env={"HOME": str(tmp_path)})
