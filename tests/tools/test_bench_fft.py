"""The fft command of gpucore-bench and gpucore-compare: its reports, and not its speeds."""

import json
import math
import subprocess
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

QUICK = ["fft", "--size", "64K", "--rounds", "1"]
KINDS = ["16", "6x10,real", "3x5,real,inverse,in-place,double", "8x4,convolution,batch=3"]


def test_json(bench):
    report = json.loads(bench.succeeds(*QUICK, "--json", "--plans", *KINDS))
    assert report["version"] == 1
    assert report["device"]["id"].startswith(report["device"]["backend"])
    [table] = report["tables"]
    assert [case["name"] for case in table["cases"]] == KINDS
    first = table["cases"][0]
    assert (first["batch"], first["passes"]) == (512, 1)
    assert first["gflops"] * first["ms"] * 1e6 == pytest.approx(5 * 16 * 4 * 512)
    assert first["plan"]


def test_table(bench):
    *_, header, row = bench.succeeds(*QUICK, "16").decode().splitlines()
    cells = dict(zip(header.split(), row.split()))
    assert list(cells) == ["case", "batch", "ms", "GFLOPS", "GB/s", "passes"]
    assert (cells["case"], cells["batch"]) == ("16", "512")
    assert float(cells["ms"]) > 0


@pytest.mark.parametrize(
    "arguments",
    [
        "0", "2x2x2x2", "standards", "16,quickly", "16,batch=0", "16,convolution,in-place",
        "4294967296x2", "4294967296,batch=4294967295", ",", "--size=0", "--size=1X", "--rounds=0",
    ],
)  # fmt: skip
def test_refusals(bench, arguments):
    bench.fails("fft", arguments, status=2)


def test_ratios_to_fftw(compare):
    output = compare.succeeds(*QUICK, "--json", "--device=cpu", "--peers=fftw", *KINDS)
    [table] = json.loads(output)["tables"]
    *transforms, convolution = table["cases"]
    ratios = [case["peers"][0]["ms"] / case["ms"] for case in transforms]
    assert [case["peers"][0]["ratio"] for case in transforms] == pytest.approx(ratios)
    assert "error" in convolution["peers"][0]
    [summary] = table["peers"]
    assert (summary["name"], summary["cases"]) == ("FFTW", 3)
    assert summary["geometric_mean"] == pytest.approx(math.prod(ratios) ** (1 / 3))
    assert summary["worst"] == pytest.approx(min(ratios))


def test_chart(bench):
    script = Path(__file__).parents[2] / "benchmarks/chart.py"
    report = json.loads(bench.succeeds(*QUICK, "--json", "16"))
    report["device"]["name"] = "<a & b>"
    report["tables"][0]["cases"][0]["peers"] = [{"name": "peer", "error": "wrong"}]
    svg = subprocess.check_output([sys.executable, script, "-"], input=json.dumps(report).encode())
    title, *labels = (words for words in ET.fromstring(svg).itertext() if words.strip())
    assert "<a & b>" in title
    assert labels[:3] + labels[4:] == ["gpucore", "peer", "16", "no result"]
