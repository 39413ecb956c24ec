package creatures

import (
	"math"

	"terrace.example/terrace/game"
)

// The joints and the coats that [game.Part] names.
const (
	trunk, head, arm, leg, tail, mount     = "trunk", "head", "arm", "leg", "tail", "mount"
	hide, cloth, fleece, rock, grain, glow = "hide", "cloth", "fleece", "rock", "grain", "glow"
)

// xyz is a place in a model, in texels.
type xyz = [3]float32

// part returns a box between two corners.
func part(joint string, low, high xyz, coat string, colour uint32) game.Part {
	return game.Part{Joint: joint, Min: low, Max: high, Coat: coat, Colour: colour}
}

// pair returns a box on the right that has a mirror image on the left.
func pair(joint string, low, high xyz, coat string, colour uint32) game.Part {
	return both(part(joint, low, high, coat, colour))
}

// both gives a part on the right a mirror image on the left.
func both(p game.Part) game.Part {
	p.Paired = true
	return p
}

// rod returns a square bar that runs from one point to another.
func rod(joint string, from, to xyz, thickness float32, coat string, colour uint32) game.Part {
	return slat(joint, from, to, thickness, thickness, coat, colour)
}

// slat returns a bar that runs from one point to another. Its width is level.
func slat(joint string, from, to xyz, width, thickness float32, coat string, colour uint32) game.Part {
	// Rounding hides what differs between processors.
	rounded := func(f float64) float32 { return float32(math.Round(16*f) / 16) }
	x, y, z := float64(to[0]-from[0]), float64(to[1]-from[1]), float64(to[2]-from[2])
	level := math.Hypot(x, z)
	size := xyz{width, thickness, rounded(math.Hypot(level, y))}
	p := game.Part{Joint: joint, Coat: coat, Colour: colour}
	for axis := range size {
		p.Min[axis] = (from[axis] + to[axis] - size[axis]) / 2
		p.Max[axis] = (from[axis] + to[axis] + size[axis]) / 2
	}
	return turned(rounded(math.Atan2(y, level)*180/math.Pi), rounded(math.Atan2(-x, -z)*180/math.Pi), 0, p)
}

// turned returns a part that is turned about its middle, by degrees.
func turned(pitch, yaw, roll float32, p game.Part) game.Part {
	p.Turn = xyz{pitch, yaw, roll}
	return p
}

// dyed returns a part whose colour a player's name or armour chooses.
func dyed(dye string, p game.Part) game.Part {
	p.Dye = dye
	return p
}

// shownWhen returns parts that show only in one guise.
func shownWhen(guise string, parts ...game.Part) []game.Part {
	shown := make([]game.Part, len(parts))
	for i, p := range parts {
		p.When = guise
		shown[i] = p
	}
	return shown
}
