package vectors

import (
	"math"
	"testing"

	"terrace.example/terrace/protocol"
)

func TestWholeNumberAnglesAgreeWithTrigonometry(t *testing.T) {
	for yaw := math.MinInt16; yaw <= math.MaxInt16; yaw += 331 {
		look := protocol.Look{Yaw: protocol.Angle(yaw), Pitch: protocol.Angle(yaw / 3)}
		sinYaw, cosYaw := math.Sincos(look.Yaw.Degrees() * math.Pi / 180)
		sinPitch, cosPitch := math.Sincos(look.Pitch.Degrees() * math.Pi / 180)
		want, _ := protocol.VecOf([3]float64{sinYaw * cosPitch, sinPitch, -cosYaw * cosPitch})
		way := WayOf(look, protocol.Metre)
		back := LookAlong(way)
		yawError, pitchError := back.Yaw-look.Yaw, back.Pitch-look.Pitch
		if Distance(way, want) > 8 || max(yawError, -yawError, pitchError, -pitchError) > 3 {
			t.Fatalf("%v leads along %v, and back to %v; want %v", look, way, back, want)
		}
	}
}
