package cells

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func TestHollowTowerThatIsPulledDownGoesFromAfar(t *testing.T) {
	r := newRigOfHills(t, 2)
	mark, _ := r.Hills2().Landmarks().Nearest("lighthouse", 0, 0, 16_000)
	top := terrain.BlockPos(mark.Top)
	// standing counts the coarse blocks in the upper part of the tower.
	standing := func(lod terrain.LOD) (blocks int) {
		for y := top.Y - 16; y <= top.Y; y += 1 << lod {
			for z := top.Z - 8; z <= top.Z+8; z += 1 << lod {
				for x := top.X - 8; x <= top.X+8; x += 1 << lod {
					if r.blockAt(x, y, z, lod) != "air" {
						blocks++
					}
				}
			}
		}
		return blocks
	}
	before := [...]int{2: standing(2), 3: standing(3)}
	r.fill(t, "air", top.X-16, top.Y-31, top.Z-16, top.X+16, top.Y+8, top.Z+16)
	for lod := terrain.LOD(2); lod <= 3; lod++ {
		if after := standing(lod); before[lod] == 0 || after > 0 {
			t.Errorf("level %d had %d blocks of it, and has %d", lod, before[lod], after)
		}
	}
}
