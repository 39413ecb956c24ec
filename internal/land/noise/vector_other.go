//go:build !amd64

package noise

func vectorKernels() []Kernel { return nil }
