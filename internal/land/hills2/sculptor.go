package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/noise"
)

type value = formula.Value

// sculptor writes a formula for one seed, and for samples that are some metres apart.
type sculptor struct {
	*formula.Builder
	seed    canvas.Luck
	spacing int32
}

// place returns where to sample octaves. Every octave is zero at its origin, so that is put far from where players
// start.
func (s *sculptor) place() formula.Place {
	away := s.seed.For("origin")
	return s.Place().Offset(1<<20+int32(away&0xfffff), 1<<20+int32(away>>20&0xfffff))
}

// octave returns a noise whose features are some metres apart. It is zero if the samples are too far apart for it.
func (s *sculptor) octave(at formula.Place, name string, metres int32) value {
	if metres < 2*s.spacing {
		return s.Constant(0)
	}
	return at.Noise(s.field(name, metres))
}

func (s *sculptor) field(name string, metres int32) noise.Field {
	return noise.NewField(uint32(s.seed.For(name)), int(metres), int(metres))
}

// mul is a product that no compiler may fuse into the sum after it, as one would on some processors.
func mul(a, b float32) float32 { return float32(a * b) }

func lerp(a, b, t float32) float32 { return a + mul(b-a, t) }
