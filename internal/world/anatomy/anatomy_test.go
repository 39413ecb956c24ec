package anatomy

import (
	"math/rand/v2"
	"testing"

	"terrace.example/terrace/game"
)

func block(low, high spot, colour uint32) (voxels []Voxel) {
	for s := range spots(low, high) {
		voxels = append(voxels, Voxel{s, colour})
	}
	return voxels
}

// table is a trunk on four legs, with a spot on its front.
func table() []Voxel {
	voxels := block(spot{0, 4, 0}, spot{6, 8, 10}, 0x804020)
	for _, corner := range []spot{{0, 0, 0}, {4, 0, 0}, {0, 0, 8}, {4, 0, 8}} {
		voxels = append(voxels, block(corner, spot{corner[0] + 2, 4, corner[2] + 2}, 0x804020)...)
	}
	return append(voxels, Voxel{spot{2, 6, 0}, 0xffffff})
}

// checkLooksAlike fails unless some parts fill just the voxels, and have their colours wherever those show.
func checkLooksAlike(t *testing.T, voxels []Voxel, parts []game.Part) {
	g := newGrid(voxels, 1)
	for s := range spots(spot{-1, -1, -1}, spot{g.size[0] + 1, g.size[1] + 1, g.size[2] + 1}) {
		want, at, filled := g.at(s), g.box(s, spot{s[0] + 1, s[1] + 1, s[2] + 1}).middle(), false
		if want.joint != "" && g.isBuried(s) {
			continue
		}
		for _, p := range parts {
			if (Box{p.Min, p.Max}).nearest(at) != at {
				continue
			}
			filled = true
			if p.Colour != want.colour {
				t.Fatalf("%v is %06x; want %06x", s, p.Colour, want.colour)
			}
		}
		if filled != (want.joint != "") {
			t.Fatalf("%v is filled: %v", s, filled)
		}
	}
}

func TestVoxelsBecomeFewBoxesWithLegsThatTurnAtTheTop(t *testing.T) {
	parts := Merge(table(), nil)
	checkLooksAlike(t, table(), parts)
	count := map[string]int{}
	for _, p := range parts {
		count[p.Joint]++
	}
	if count[Arm] != 2 || count[Leg] != 2 || count[Trunk] > 6 {
		t.Errorf("the boxes are %v", count)
	}
	c := Assemble(parts, Texel, "grazing")
	if m := c.Model; m.Shoulder != [3]float32{2, 4, -4} || m.Thigh != [3]float32{2, 4, 4} {
		t.Errorf("the legs turn at %v and %v", m.Shoulder, m.Thigh)
	}
	if c.Height != metre/2 || c.HalfWidth != 3*metre/16 {
		t.Errorf("its body is %d by %d", c.HalfWidth, c.Height)
	}
}

func TestRegionBecomesAHeadThatTurnsAtTheTrunk(t *testing.T) {
	parts := Merge(table(), []Region{{Head, Box{[3]float32{-3, 4, -5}, [3]float32{3, 8, -2}}}})
	checkLooksAlike(t, table(), parts)
	if m := Assemble(parts, Texel, "").Model; m.Parts[0].Joint != Head || m.Neck != [3]float32{0, 6, -2} {
		t.Errorf("it starts with its %s, and its neck is at %v", m.Parts[0].Joint, m.Neck)
	}
}

func TestNoiseIsMadeCoarseEnoughToFit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var voxels []Voxel
	for range 3000 {
		at := spot{random.IntN(MaxEdge), random.IntN(MaxEdge), random.IntN(MaxEdge)}
		voxels = append(voxels, Voxel{at, random.Uint32N(16) * 0x0f0b07})
	}
	if parts := Merge(voxels, nil); len(parts) < MaxParts/8 || len(parts) > MaxParts {
		t.Errorf("it has %d boxes", len(parts))
	}
}

func TestRecolouringKeepsShadesAndDetails(t *testing.T) {
	parts := Recoloured([]game.Part{
		{Max: [3]float32{1, 1, 1}, Colour: 0xffffff},
		{Max: [3]float32{8, 8, 8}, Colour: 0x404040},
		{Max: [3]float32{2, 2, 2}, Colour: 0x202020},
	}, 0x0000c8)
	if parts[0].Colour != 0xffffff || parts[1].Colour != 0x0000c8 || parts[2].Colour != 0x000064 {
		t.Errorf("the parts are %+v", parts)
	}
}

func FuzzMergingKeepsTheLooks(f *testing.F) {
	f.Add([]byte("a few voxels, of any colour and in any place"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var voxels []Voxel
		for _, b := range data[:min(len(data), MaxParts)] {
			voxels = append(voxels, Voxel{spot{int(b & 3), int(b >> 2 & 3), int(b >> 4 & 3)}, uint32(b >> 6)})
		}
		if len(voxels) > 0 {
			checkLooksAlike(t, voxels, Merge(voxels, nil))
		}
	})
}
