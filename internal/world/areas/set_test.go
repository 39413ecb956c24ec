package areas

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func square3(from, to int32) terrain.Box {
	return terrain.BoxOf(terrain.BlockPos{X: from, Y: -9, Z: from}, terrain.BlockPos{X: to, Y: 9, Z: to})
}

func TestInnerAreaDecidesUnlessProtectHasTakenIt(t *testing.T) {
	tall := square3(1, 2)
	tall.Min.Y, tall.Max.Y = -terrain.Edge, terrain.Edge
	hub, taken := Area{Kind: Named, Owner: "hub", Box: square3(-9, 9)}, Area{Owner: "taken", Box: square3(-9, 9)}
	plot, claim := Area{Owner: "plot", Box: square3(1, 2)}, Area{Kind: Claim, Owner: "claim", Box: tall}
	for _, c := range []struct {
		inOrder []Area
		want    string
	}{
		{[]Area{hub, plot}, "plot"},
		{[]Area{plot, hub}, "plot"},
		{[]Area{claim, hub}, "claim"},
		{[]Area{taken, plot}, "plot"},
		{[]Area{plot, taken}, "taken"},
		{[]Area{taken, hub}, "hub"},
	} {
		var set Set
		for i, a := range c.inOrder {
			a.ID, a.Name = protocol.Revision(i+1), a.Owner
			set.Add(&a)
		}
		if got := set.At(terrain.BlockPos{X: 1, Z: 1}); got.Owner != c.want || set.Barring(c.want, plot.Box) != nil {
			t.Errorf("in %+v, %s decides; want %s", c.inOrder, got.Owner, c.want)
		}
	}
}

func drawBox(t *rapid.T) terrain.Box {
	reach := rapid.SampledFrom([]int32{4, 300, 5000}).Draw(t, "reach")
	along := rapid.Int32Range(-reach, reach)
	corner := func() terrain.BlockPos { return terrain.BlockPos{X: along.Draw(t, "x"), Z: along.Draw(t, "z")} }
	return terrain.BoxOf(corner(), corner())
}

func TestGridFindsWhatASearchOfAllWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set Set
		for id := range protocol.Revision(30) {
			set.Add(&Area{ID: id, Name: fmt.Sprint(id), Box: drawBox(t)})
			if all := set.All(); rapid.IntRange(0, 3).Draw(t, "removes") == 0 {
				set.Remove(rapid.SampledFrom(all).Draw(t, "removed"))
			}
			box := drawBox(t)
			if got, want := set.Touching(box), appendTouching(nil, set.All(), box); !slices.Equal(got, want) {
				t.Fatalf("%v touches %d areas; want %d", box, len(got), len(want))
			}
		}
	})
}

func TestBoxThatIsAllowedHasNoBlockThatIsBarred(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set Set
		ends := rapid.Int32Range(0, 5)
		for id := range protocol.Revision(4) {
			set.Add(&Area{
				ID: id, Name: fmt.Sprint(id), Box: square3(ends.Draw(t, "from"), ends.Draw(t, "to")),
				Kind:  rapid.SampledFrom([]Kind{Protected, Named}).Draw(t, "kind"),
				Owner: rapid.SampledFrom([]string{"ada", "bob"}).Draw(t, "owner"),
			})
		}
		box := square3(ends.Draw(t, "from"), ends.Draw(t, "to"))
		for x := box.Min.X; x <= box.Max.X && set.Barring("ada", box) == nil; x++ {
			for z := box.Min.Z; z <= box.Max.Z; z++ {
				if a := set.At(terrain.BlockPos{X: x, Z: z}); a != nil && a.Owner != "ada" {
					t.Fatalf("ada may fill %v, though %+v decides at %d, %d", box, a, x, z)
				}
			}
		}
	})
}

// BenchmarkBarring checks one block among the most claims that a world holds.
func BenchmarkBarring(b *testing.B) {
	var set Set
	for id := range int32(32768) {
		corner := terrain.BlockPos{X: id % 181 * 40, Z: id / 181 * 40}
		box := terrain.BoxOf(corner, corner.Offset(31, 0, 31))
		set.Add(&Area{ID: protocol.Revision(id), Name: fmt.Sprint(id), Kind: Claim, Owner: fmt.Sprint(id), Box: box})
	}
	at := terrain.BlockPos{X: 4000, Z: 4000}
	for b.Loop() {
		set.Barring("ada", terrain.Box{Min: at, Max: at})
	}
}
