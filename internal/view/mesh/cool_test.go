package mesh

import "testing"

func TestLampLightIsCoolOnlyWhereABlueLampGivesMostOfIt(t *testing.T) {
	floor := filled{"stone", [3]int32{0, 0, 0}, [3]int32{31, 0, 31}}
	crystal := filled{"crystal", [3]int32{8, 1, 8}, [3]int32{8, 1, 8}}
	for other, beyond := range map[string]uint32{"lamp": 0, "blue_lamp": Coolest} {
		n := site(t, 0, floor, crystal, filled{other, [3]int32{22, 1, 8}, [3]int32{22, 1, 8}})
		seen := map[int]bool{}
		for _, q := range groups(new(Mesher).Mesh(n, Options{}), GroupFaces, GroupCaps) {
			x, _, z := q.origin()
			want, checked := map[int]uint32{6: Coolest, 20: beyond}[x]
			if !checked || z != 8 || q.Face() != Up {
				continue
			}
			seen[x] = true
			if got := q.Coolness(0); got != want {
				t.Errorf("between a crystal and a %s, x = %d has a coolness of %d, want %d", other, x, got, want)
			}
		}
		if len(seen) != 2 {
			t.Errorf("only %v have lit faces", seen)
		}
	}
}
