# Rebuilds the IR of the HIP examples: make -C data
CLANG ?= clang-22
FLAGS = -x hip --offload-arch=gfx90a --cuda-device-only -nogpuinc -nogpulib -fuse-cuid=none \
        -nostdlibinc -isystem ../ldsviz/inputs/include -O2 -fno-unroll-loops -g -fdebug-compilation-dir=.

all: $(patsubst %.hip,%.ll,$(wildcard *.hip))

%.ll: %.hip
	$(CLANG) $(FLAGS) -S -emit-llvm $< -o $@
