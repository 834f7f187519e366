"""Choosing a device."""

import json

import pytest


@pytest.fixture
def rack(machine):
    for name in ["a-Plain", "b-twin", "c-gpu-nofp64", "d-gpu-ancient"]:
        machine.driver(name)
    machine.settings["GPUCORE_OPENCL_LOADER"] = "none"
    return machine


def chosen(machine, selector):
    return machine.scenario("compute", GPUCORE_DEVICE=selector).split()[0]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        (None, 3),
        ("", 3),
        ("opencl", 3),
        ("GPU", 3),
        (" OpenCL:0 ", 0),
        ("opencl:2", 2),
        ("opencl:1:1", 2),
        ("opencl:2:0", 3),
        ("pLAIN", 0),
        ("twin", 1),
    ],
)
def test_selectors(rack, selector, expected):
    assert chosen(rack, selector) == f"opencl:{expected}"


@pytest.mark.parametrize(
    "selector",
    ["cpu", "cuda", "pocl", "opencl:5", "opencl:0:1", "opencl:-1", "opencl:", "nope", "a\nb", "%s"],
)
def test_no_match_lists_the_devices_in_one_line(rack, selector):
    message = rack.scenario("compute", status=1, GPUCORE_DEVICE=selector)
    assert "(from GPUCORE_DEVICE)" in message
    assert "opencl:0 (liba-Plain.so)" in message
    assert message.count("\n") == 1


def test_an_old_device_is_listed_and_not_used(rack):
    assert "older than OpenCL 1.2" in rack.info("-l")
    assert "older than OpenCL 1.2" in rack.scenario("compute", status=1, GPUCORE_DEVICE="ancient")


def test_a_requirement_narrows_the_choice(rack):
    assert rack.scenario("open-fp64").startswith("opencl:0 ")
    assert "lacks fp64" in rack.scenario("open-fp64", status=1, GPUCORE_DEVICE="gpu")


def test_every_id_selects_its_device(rack):
    devices = json.loads(rack.info("--json"))["devices"]
    assert len(devices) == 5
    for device in devices:
        if not device["unusable_reason"]:
            assert chosen(rack, device["id"]) == device["id"]


def test_the_default_prefers_cuda_then_a_gpu_then_pocl(pocl, build):
    pocl.driver("plain")
    assert chosen(pocl, None) == chosen(pocl, "cpu") == "pocl:0"
    pocl.driver("gpu")
    assert "libgpu.so" in pocl.scenario("compute")
    (pocl.plugins / "cuda.so").symlink_to(build / "backends/cuda/cuda.so")
    pocl.events()
    assert pocl.scenario("open-fp64", LD_LIBRARY_PATH=build / "tests/cuda/mock").startswith(
        "cuda:0"
    )
    assert pocl.events() == [], "no other backend is started"
