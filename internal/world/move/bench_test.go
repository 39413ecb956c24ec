package move

import (
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func BenchmarkStep(b *testing.B) {
	for _, gait := range []struct {
		name    string
		buttons protocol.Buttons
	}{{"walking", 0}, {"jumping", protocol.Jump}, {"sneaking", protocol.Sneak}} {
		b.Run(gait.name, func(b *testing.B) {
			s := newSite(terrain.BlockPos{X: 16, Y: 16, Z: 16}, floor)
			there, back := east(gait.buttons), protocol.Toward(-1, 0, gait.buttons)
			for i := 0; b.Loop(); i++ {
				controls := there
				if i/240%2 == 1 {
					controls = back
				}
				s.mover.Step(s, &s.body, PlayerSize, controls, 1)
			}
		})
	}
}
