"""The gemm and blas commands of gpucore-bench: their reports, and not their speeds."""

import json

import pytest


def run_cases(bench, command, *cases):
    [table] = json.loads(bench.succeeds(command, "--rounds", "1", "--json", *cases))["tables"]
    return {case["name"]: case for case in table["cases"]}


def test_gemm_runs_in_three_types(bench):
    cases = run_cases(bench, "gemm", "40")
    assert list(cases) == ["40x40x40,float", "40x40x40,double", "40x40x40,int32"]
    single, double, integer = cases.values()
    assert single["gflops"] * single["ms"] * 1e6 == pytest.approx(2 * 40**3)
    assert 1e-6 > single["relative_error"] > 1e-9 > double["relative_error"]
    assert integer["relative_error"] == 0


def test_gemm_words(bench):
    name = "3x4x5,complex-float,transpose-a,transpose-b"
    case = run_cases(bench, "gemm", name + ",batch=7")[name]
    assert case["gflops"] * case["ms"] * 1e6 == pytest.approx(8 * 3 * 4 * 5 * 7)


def test_other_routines(bench):
    names = [f"{routine},90,float" for routine in ["axpy", "dot", "nrm2", "trsv", "syrk", "trsm"]]
    names += ["gemv,30x20,float", "gemv,30x20,float,transpose-a"]
    assert list(run_cases(bench, "blas", *names)) == names


@pytest.mark.parametrize(
    "arguments",
    [
        "gemm 0", "gemm 2x2", "gemm 8,quickly", "gemm 8,batch=0", "gemm 2000000000", "gemm ,",
        "blas gemm", "blas dot,int32", "blas dot,2x2", "blas axpy,transpose-a",
    ],
)  # fmt: skip
def test_refusals(bench, arguments):
    bench.fails(*arguments.split(), status=2)
