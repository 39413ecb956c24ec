package noise

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	var kernels []Kernel
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, vector("avx2", planeAVX2, volumeAVX2))
	}
	if cpu.X86.HasAVX512F {
		kernels = append(kernels, vector("avx512", planeAVX512, volumeAVX512))
	}
	return kernels
}
