"""Arrays go to and from PyOpenCL without a copy, and in the order of its queue."""

import gc
import subprocess
import sys

import gpucore
import numpy as np
import pytest
import scipy.fft
from samples import assert_close, values

cl = pytest.importorskip("pyopencl")
cl_array = pytest.importorskip("pyopencl.array")


@pytest.fixture(scope="module")
def context():
    """Held for as long as the queue, since Intel's runtime does not keep it for that."""
    try:
        name = gpucore.Device("opencl").name
    except gpucore.NoDeviceError as error:
        pytest.skip(str(error))
    found = [d for p in cl.get_platforms() for d in p.get_devices() if d.name.strip() == name]
    return cl.Context(found[:1])


@pytest.fixture(scope="module")
def queue(context):
    return cl.CommandQueue(context)


def test_a_plan_works_in_their_buffer(queue, random):
    x = values(random, (3, 8), "c8")
    theirs = cl_array.to_device(queue, x)
    ours = gpucore.asarray(theirs)
    assert ours.to_pyopencl().base_data.int_ptr == theirs.base_data.int_ptr
    gpucore.fft.Plan(8, batch=3, queue=gpucore.Queue(ours.device)).execute(theirs)
    assert_close(theirs.get(), scipy.fft.fft(x))


def test_plans_and_kernels_take_their_queue(queue, random):
    x = values(random, (8,), "c8")
    theirs = cl_array.to_device(queue, x)
    plan = gpucore.fft.Plan(8, queue=queue)
    plan.execute(theirs, queue=queue)
    source = "kernel void twice(global float2 *x) { x[get_global_id(0)] *= 2; }"
    gpucore.Program(source, device=plan.device).twice(8, None, theirs, queue=queue)
    assert_close(theirs.get(), 2 * scipy.fft.fft(x))
    with pytest.raises(TypeError, match="CommandQueue"):
        gpucore.zeros(4, queue=queue)


@pytest.mark.usefixtures("queue")
@pytest.mark.parametrize("device", ["opencl", "pocl"])
def test_a_round_trip_before_their_loader_has_started(device):
    script = f"""if True:
        import gpucore
        ours = gpucore.arange(4, dtype="i4", device="{device}")
        back = gpucore.asarray(ours.to_pyopencl()[1:] * 2)
        assert (back + ours[1:]).get().tolist() == [3, 6, 9]"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_views_and_their_lifetime(queue, random):
    x = values(random, (6, 5), "f4")
    ours = gpucore.asarray(cl_array.to_device(queue, x)[1::2, ::-1])
    gc.collect()
    assert_close(ours, x[1::2, ::-1], 0)


def test_our_work_waits_for_their_events(queue):
    theirs = cl_array.zeros(queue, 4, "i4")
    gate, other = cl.UserEvent(queue.context), cl.CommandQueue(queue.context)
    theirs.add_event(cl.enqueue_fill_buffer(other, theirs.data, np.int32(7), 0, 16, [gate]))
    try:
        copy = gpucore.asarray(theirs).copy()
    finally:
        gate.set_status(cl.command_execution_status.COMPLETE)
    assert copy.get().tolist() == [7] * 4


@pytest.mark.usefixtures("queue")
def test_they_work_in_our_buffer():
    ours = gpucore.zeros(4, "f4", device="opencl")
    ours[2:].to_pyopencl().set(np.array([1, 2], "f4"))
    assert ours.get().tolist() == [0, 0, 1, 2]
    assert not hasattr(ours, "__cuda_array_interface__")
    with pytest.raises(BufferError, match="CUDA"):
        ours.__dlpack__()
