"""The structs, constants and functions of gpucore.h, gpufft.h and gpublas.h, for ctypes."""

from ctypes import POINTER, Structure, Union, c_char_p, c_double, c_int, c_size_t, c_uint
from ctypes import c_int64 as i64
from ctypes import c_uint64 as u64
from ctypes import c_void_p as ptr
from typing import Any

MAX_RANK = 8
CAPABILITY_FP64, CAPABILITY_COMPILER = 1, 2
NATIVE_CUDA, NATIVE_OPENCL = 1, 2
TYPE_BYTES, TYPE_BUFFER, TYPE_LOCAL = 0, 1, 2
SCALAR_TYPES = dict(enumerate(["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"], 3))


def _fields(c_type: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, c_type) for name in names.split()]


class GError(Structure):
    _fields_ = (("domain", c_uint), ("code", c_int), ("message", c_char_p))


class DeviceInfo(Structure):
    _fields_ = (
        ("size", c_size_t),
        *_fields(c_char_p, "id backend name vendor profile version driver_version"),
        *_fields(c_char_p, "opencl_c_version extensions platform_name platform_vendor"),
        *_fields(c_char_p, "platform_version platform_profile platform_extensions unusable_reason"),
        *_fields(c_uint, "type capabilities platform_index compute_units clock_mhz"),
        *_fields(c_uint, "compute_capability warp_size vector_bytes max_cluster_size"),
        *_fields(c_uint, "buffer_alignment registers_per_unit"),
        ("max_work_group_size", u64),
        ("max_work_item_sizes", u64 * 3),
        *_fields(u64, "global_memory max_allocation constant_memory local_memory"),
        *_fields(u64, "local_memory_per_unit cache_size"),
    )


class Parameter(Structure):
    _fields_ = (
        ("size", c_size_t),
        *_fields(c_char_p, "name type_name"),
        ("type", c_int),
        ("value_size", c_size_t),
    )


class ArgValue(Union):
    _fields_ = (("pointer", ptr), ("bits", u64))


class Arg(Structure):
    _fields_ = (("type", c_int), ("extent", u64), ("value", ArgValue))


class Range(Structure):
    _fields_ = (
        ("size", c_size_t),
        *_fields(c_uint, "dimensions cluster_size"),
        *_fields(u64 * 3, "global_size local_size"),
        ("shared_memory", u64),
    )


class FftBuffers(Structure):
    _fields_ = (
        ("size", c_size_t),
        *(("input", ptr), ("input_offset", u64)),
        *(("output", ptr), ("output_offset", u64)),
        *(("scratch", ptr), ("scratch_offset", u64)),
        ("user", ptr),
    )


class Vector(Structure):
    _fields_ = (("buffer", ptr), ("offset", u64), ("increment", i64))


class Matrix(Structure):
    _fields_ = (("buffer", ptr), ("offset", u64), ("leading_dimension", u64))


class Scalar(Structure):
    _fields_ = (("real", c_double), ("imaginary", c_double), ("buffer", ptr), ("offset", u64))


class Result(Structure):
    _fields_ = (("buffer", ptr), ("offset", u64), ("host", ptr))


class Strided(Structure):
    """GpublasArray."""

    _fields_ = (("buffer", ptr), ("offset", u64), ("strides", POINTER(i64)))


# Each function's result and parameters. FAILS stands for a last parameter of GError **.
FAILS = object()
Signatures = dict[str, tuple[Any, ...]]

CORE: Signatures = {
    "version": (c_char_p,),
    "get_devices": (POINTER(ptr), POINTER(c_uint)),
    "find_device": (ptr, c_char_p, c_int, FAILS),
    "device_get_info": (POINTER(DeviceInfo), ptr),
    "context_new": (ptr, ptr, FAILS),
    "context_adopt": (ptr, c_int, ptr, ptr, FAILS),
    "context_unref": (None, ptr),
    "context_get_device": (ptr, ptr),
    "context_get_native_api": (c_int, ptr),
    "context_get_native": (ptr, ptr),
    "buffer_new": (ptr, ptr, u64, FAILS),
    "buffer_new_from_data": (ptr, ptr, ptr, u64, FAILS),
    "buffer_adopt": (ptr, ptr, ptr, u64, ptr, ptr, FAILS),
    "buffer_unref": (None, ptr),
    "buffer_get_native": (ptr, ptr),
    "queue_new": (ptr, ptr, FAILS),
    "queue_adopt": (ptr, ptr, ptr, FAILS),
    "queue_unref": (None, ptr),
    "queue_get_native": (ptr, ptr),
    "queue_finish": (c_int, ptr, FAILS),
    "queue_read": (c_int, ptr, ptr, u64, ptr, u64, FAILS),
    "queue_copy": (c_int, ptr, ptr, u64, ptr, u64, u64, FAILS),
    "queue_fill": (c_int, ptr, ptr, u64, u64, c_char_p, c_size_t, FAILS),
    "queue_record": (ptr, ptr, FAILS),
    "queue_wait_for": (c_int, ptr, ptr, FAILS),
    "queue_launch": (c_int, ptr, ptr, POINTER(Range), POINTER(Arg), c_uint, FAILS),
    "event_adopt": (ptr, ptr, ptr, FAILS),
    "event_unref": (None, ptr),
    "event_wait": (c_int, ptr, FAILS),
    "event_query": (c_int, ptr, POINTER(c_int), FAILS),
    "event_elapsed": (c_int, ptr, ptr, POINTER(c_double), FAILS),
    "program_new": (ptr, ptr, c_int, c_char_p, c_char_p, FAILS),
    "program_unref": (None, ptr),
    "program_get_log": (c_char_p, ptr),
    "program_get_kernel_names": (POINTER(c_char_p), ptr),
    "kernel_new": (ptr, ptr, c_char_p, FAILS),
    "kernel_unref": (None, ptr),
    "kernel_get_parameter_count": (c_uint, ptr),
    "kernel_get_parameter": (POINTER(Parameter), ptr, c_uint),
}

FFT: Signatures = {
    "descriptor_new": (ptr, c_int, c_int, c_uint, POINTER(u64)),
    "descriptor_unref": (None, ptr),
    "descriptor_set_direction": (None, ptr, c_int),
    "descriptor_set_norm": (None, ptr, c_int),
    "descriptor_set_axes": (None, ptr, c_uint, POINTER(c_uint)),
    "descriptor_set_in_place": (None, ptr, c_int),
    "descriptor_set_input_strides": (None, ptr, POINTER(i64)),
    "descriptor_set_output_strides": (None, ptr, POINTER(i64)),
    "descriptor_set_fast_math": (None, ptr, c_int),
    "plan_new": (ptr, ptr, ptr, FAILS),
    "plan_unref": (None, ptr),
    "plan_get_description": (c_char_p, ptr),
    "plan_execute_with": (c_int, ptr, ptr, POINTER(FftBuffers), FAILS),
    "next_fast_length": (u64, u64),
}

BLAS: Signatures = {
    "dot": (c_int, ptr, c_int, u64, Vector, Vector, Result, FAILS),
    "gemv": (
        *(c_int, ptr, c_int, c_int, c_int, u64, u64),
        *(Scalar, Matrix, Vector, Scalar, Vector, FAILS),
    ),
    "gemm_batched": (
        *(c_int, ptr, c_int, c_int, c_int, c_int, u64, u64, u64),
        *(Scalar, Matrix, i64, Matrix, i64, Scalar, Matrix, i64, u64, c_int, FAILS),
    ),
    "convert": (c_int, ptr, c_uint, POINTER(u64), c_int, Strided, c_int, Strided, FAILS),
    "elementwise": (c_int, ptr, c_int, c_int, c_uint, POINTER(u64), *[Strided] * 3, FAILS),
}
