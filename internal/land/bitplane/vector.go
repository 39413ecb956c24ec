//go:build amd64 || arm64

package bitplane

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// vector is whether to use the assembly. Every arm64 processor that Go runs on has NEON.
var vector = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2
