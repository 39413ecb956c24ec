//go:build !amd64 && !arm64

package bitplane

// vector is false here, so nothing calls the functions below.
var vector = false

const noAssembly = "bitplane: there is no assembly for this processor"

func countVector(*Mask) int                            { panic(noAssembly) }
func emptyColumnsVector(*[Size]uint32, *Mask)          { panic(noAssembly) }
func includeVector(_, _ *Mask)                         { panic(noAssembly) }
func excludeVector(_, _ *Mask)                         { panic(noAssembly) }
func narrowVector(_, _ *Mask, _ []Mask, _ int) int     { panic(noAssembly) }
func gatherVector(*Mask, []Mask, int)                  { panic(noAssembly) }
func changesVector(*Mask, []Mask)                      { panic(noAssembly) }
func slidesVector(*[Columns]int32, []Mask, *Mask, int) { panic(noAssembly) }
