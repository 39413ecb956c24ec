package noise

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg noise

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

func vector(name string, plane func(table, field *uint32, out []float32, x, z []int32),
	volume func(table, field *uint32, out []float32, x, y, z []int32),
) Kernel {
	return Kernel{
		name,
		func(f *Field, out []float32, x, z []int32) { plane(&vectorTable[0][0], &f.seed, out, x, z) },
		func(f *Field, out []float32, x, y, z []int32) { volume(&vectorTable[0][0], &f.seed, out, x, y, z) },
	}
}
