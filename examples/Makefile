# Builds the examples against an installed gpucore. For a prefix of your own, set PKG_CONFIG_PATH.
# Those that need more are built by name: make adopt-opencl adopt-cuda mpi-fft
SOURCES := $(dir $(lastword $(MAKEFILE_LIST)))
VPATH = $(SOURCES) $(SOURCES)plugin
PACKAGES = gpucore gpufft gpublas-lite
CUDA ?= /usr/local/cuda

CFLAGS ?= -O2 -Wall
CPPFLAGS += $(shell pkg-config --cflags $(PACKAGES))
LDLIBS += $(shell pkg-config --libs $(PACKAGES)) -lm
LDFLAGS += -Wl,-rpath,$(shell pkg-config --variable=libdir gpucore)

all: vector-add fft-round-trip matrix-product image-convolution poisson conjugate-gradients host.so

adopt-opencl: PACKAGES += OpenCL
adopt-cuda: CPPFLAGS += -isystem $(CUDA)/include
adopt-cuda: LDLIBS += -L$(CUDA)/lib64 -L$(CUDA)/lib64/stubs -Wl,-rpath,$(CUDA)/lib64 -lcudart -lcuda
mpi-fft: CC = mpicc

host.so: PACKAGES = gpucore
host.so: host.c
	$(LINK.c) -shared -fPIC $< $(LDLIBS) -o $@

.PHONY: all
