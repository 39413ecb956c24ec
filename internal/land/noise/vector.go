//go:build amd64 || arm64

package noise

// vector makes a kernel of two functions that internal/land/asm has written.
func vector(name string, plane func(table, field *uint32, out []float32, x, z []int32),
	volume func(table, field *uint32, out []float32, x, y, z []int32),
) Kernel {
	return Kernel{
		name,
		func(f *Field, out []float32, x, z []int32) { plane(&vectorTable[0][0], &f.seed, out, x, z) },
		func(f *Field, out []float32, x, y, z []int32) { volume(&vectorTable[0][0], &f.seed, out, x, y, z) },
	}
}
