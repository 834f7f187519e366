"""The output and the command line of gpucore-info."""

import json
import os

import pytest


def test_pocl_is_described(pocl):
    (device,) = json.loads(pocl.info("--json"))["devices"]
    assert (device["id"], device["backend"], device["type"]) == ("pocl:0", "pocl", "cpu")
    assert device["default"]
    assert device["compiler"]
    assert device["compute_units"] >= 1
    assert len(device["max_work_item_sizes"]) == 3
    assert "cl_khr_icd" in device["platform_extensions"]
    text = pocl.info()
    for key in ["name", "vendor", "version", "driver_version", "platform_name", "opencl_c_version"]:
        assert device[key] in text
    assert pocl.info("-l").count("\n") == 1


def test_names_stay_text_in_json(machine):
    name = 'a "b" \\ é'
    machine.driver(name)
    assert machine.devices() == [f"lib{name}.so"]


def test_no_devices_is_an_empty_list(machine):
    assert machine.devices() == []
    assert "No device" in machine.info("--device", "gpu", status=1)


@pytest.mark.parametrize("args", ["-l --doctor", "--choose --json", "extra", "--nope"])
def test_bad_command_lines(machine, args):
    assert machine.info(*args.split(), status=2).count("\n") == 1


@pytest.mark.parametrize(("typed", "number"), [("2\n", 1), ("\n", 0), ("x\n0\n3\n 2\n", 1)])
def test_choose_prints_the_setting(machine, build, typed, number):
    machine.driver("twin")
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    output = machine.run([build / "tools/info/gpucore-info", "--choose"], {}, stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert output == f"GPUCORE_DEVICE=opencl:{number}\n"


def test_choose_never_waits_without_a_terminal(machine):
    machine.driver("plain")
    assert "terminal" in machine.info("--choose", status=1)
