//go:build !amd64 && !arm64

package noise

func vectorKernels() []Kernel { return nil }
