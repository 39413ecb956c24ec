package cells

import (
	"strings"
	"testing"

	"terrace.example/terrace/terrain"
)

// topAt returns the highest block under some height at a level.
func (r *rig) topAt(x, y, z int32, lod terrain.LOD) string {
	for r.blockAt(x, y, z, lod) == "air" {
		y -= 1 << lod
	}
	return r.blockAt(x, y, z, lod)
}

func TestAWoodThatIsClearedGoesFromAfarAndShowsWhatIsBuiltThere(t *testing.T) {
	for version := 1; version <= 2; version++ {
		r, corner := newRigOfHills(t, version), terrain.BlockPos{X: -3968, Y: 32, Z: -192}
		if hills := r.Hills2(); hills != nil {
			at, _ := hills.NearestBiome("dark_wood", 3000, 0, 16_000)
			corner = terrain.BlockPos{X: at.X &^ 15, Y: at.Y &^ 15, Z: at.Z &^ 15}
		}
		const edge = 64
		count := func(lod terrain.LOD, suffix string) (tops int) {
			for i := range int32(16) {
				if strings.HasSuffix(r.topAt(corner.X+20+i%4*8, corner.Y+100, corner.Z+20+i/4*8, lod), suffix) {
					tops++
				}
			}
			return tops
		}
		if count(3, "leaves") < 6 {
			t.Fatalf("version %d has no wood at %v", version, corner)
		}
		r.fill(t, "air", corner.X, corner.Y, corner.Z, corner.X+edge-1, corner.Y+100, corner.Z+edge-1)
		r.fill(t, "brick", corner.X, corner.Y-4, corner.Z, corner.X+edge-1, corner.Y-1, corner.Z+edge-1)
		for lod := terrain.LOD(1); lod <= 4; lod++ {
			if tops := count(lod, "brick"); tops < 16 {
				t.Errorf("in version %d, level %d shows %d of 16 places on the pavement", version, lod, tops)
			}
		}
	}
}
