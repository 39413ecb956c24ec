package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func TestEverySoundIsHeardOnItsSideAndEnds(t *testing.T) {
	for kind := range kinds {
		var m mixer
		m.SetVolume(1)
		m.Play(Cue{Kind: kind, Material: Gravel, Pan: 1})
		out := make([]byte, 4*rate*frameBytes)
		for part := range slices.Chunk(out, 1024*frameBytes) {
			_, _ = m.Read(part) // it never fails
		}
		var peak [2]float64
		var last float64
		for i := 0; i < len(out); i += 4 {
			last = math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(out[i:]))))
			peak[i/4%2] = max(peak[i/4%2], last)
		}
		if !(peak[1] > 0.02 && peak[1] <= 1 && peak[0] < peak[1]) || last != 0 {
			t.Errorf("sound %d peaks at %v, and ends on %g", kind, peak, last)
		}
	}
}
