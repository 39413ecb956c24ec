//go:build !amd64 && !arm64

package formula

// There is no vector noise kernel here, so no machine calls these.

const noAssembly = "formula: there is no assembly for this processor"

func executeVector(*[maxRows]row, []instruction, int) int         { panic(noAssembly) }
func spreadByTwoVector(_, _ *float32, _ int)                      { panic(noAssembly) }
func spreadByFourVector(_, _ *float32, _ int)                     { panic(noAssembly) }
func carveVector(_ *uint32, _, _, _ *float32, _ *[BoxSize]uint32) { panic(noAssembly) }
