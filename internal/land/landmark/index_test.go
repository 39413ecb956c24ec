package landmark_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/terrain"
)

func TestEveryBlockIsSpeltAsTheGameSpellsIt(t *testing.T) {
	for _, name := range canvas.Names() {
		if b, ok := terrain.BlockNamed(name); !ok || b.String() != name {
			t.Errorf("%q should be %q", name, b)
		}
	}
}

func TestEveryPrizeIsAnItemThatFitsInASlot(t *testing.T) {
	for _, prize := range landmark.Prizes() {
		item, err := game.BuiltIn().ItemNamed(prize.Item)
		if err != nil || prize.Count > item.StackLimit() {
			t.Errorf("no slot can hold %d of %s", prize.Count, prize.Item)
		}
	}
}

func TestAChestHasItsStacksInSlotsOfTheirOwn(t *testing.T) {
	w := newWorld(3)
	for _, kind := range landmark.Kinds() {
		l := examples(t, w, kind, 1)[0]
		for _, c := range (&specimen{world: w, Landmark: l, Facts: w.index.FactsOf(l)}).chests() {
			last := -1
			for _, stack := range c.Stacks {
				if stack.Slot <= last || stack.Slot >= game.ChestSlots || stack.Count < 1 {
					t.Errorf("a %s's chest holds %v", kind, c.Stacks)
				}
				last = stack.Slot
			}
			if len(c.Stacks) < 3 {
				t.Errorf("a %s's chest holds only %v", kind, c.Stacks)
			}
		}
	}
}

func TestNearestIsTheNearestOfAllWithinReach(t *testing.T) {
	const x, z, reach = 700, -1300, 9000
	index := newWorld(4).index
	for _, kind := range append(landmark.Kinds(), "") {
		want, least := landmark.Landmark{}, float64(reach)
		for _, l := range index.Within(x, z, reach) {
			distance := math.Hypot(float64(l.Entrance.X-x), float64(l.Entrance.Z-z))
			if (kind == "" || l.Kind == kind) && distance < least {
				want, least = l, distance
			}
		}
		if got, ok := index.Nearest(kind, x, z, reach); !ok || got != want {
			t.Errorf("the nearest %q is %v, but got %v", kind, want, got)
		}
		if got, ok := index.Nearest(kind, x, z, int32(least)-1); ok {
			t.Errorf("got %v, which is too far", got)
		}
	}
	if got, ok := index.Nearest("pagoda", x, z, math.MaxInt32); ok {
		t.Errorf("got %v for a kind that there is not", got)
	}
}

func TestLandmarksAreAsSoundAtTheWorldsEdge(t *testing.T) {
	w := newWorld(5)
	for _, edge := range []int32{-1_000_000_000, 1_000_000_000} {
		l, ok := w.index.Nearest("tower", edge, -edge, math.MaxInt32)
		if !ok {
			t.Fatalf("no tower is near %d", edge)
		}
		w.specimen(l, 0).canBeWalkedThrough(t)
		w.specimen(l, 4).checkOutline(t)
	}
}

func TestAClearingIsKnownToTheColumnsNearIt(t *testing.T) {
	w := newWorld(6)
	l := examples(t, w, "village", 1)[0]
	clears := func(x, z, offset int32) bool {
		group := w.index.In(canvas.ColumnPos{X: (x + offset) >> canvas.Shift, Z: z >> canvas.Shift})
		return group != nil && group.Clears(x, z)
	}
	if !clears(l.Entrance.X, l.Entrance.Z, 0) {
		t.Error("the entrance is not clear")
	}
	for x := l.Entrance.X - 100; x <= l.Entrance.X+100; x++ {
		here := clears(x, l.Entrance.Z, 0)
		if here != clears(x, l.Entrance.Z, 8) || here != clears(x, l.Entrance.Z, -8) {
			t.Errorf("columns differ on whether x = %d is clear", x)
		}
	}
}

func TestTheOrderOfAskingChangesNothing(t *testing.T) {
	first, second := newWorld(7), newWorld(7)
	marks := first.index.Within(0, 0, 3500)
	var cells []canvas.CellPos
	for i, l := range marks {
		level := uint8(i % 7 * (i % 2))
		shift := canvas.Shift + level
		pos := canvas.CellPos{X: l.Top.X >> shift, Y: l.Entrance.Y >> shift, Z: l.Top.Z >> shift, LOD: level}
		cells = append(cells, pos)
	}
	// The second index is asked backward, by several at once, and for squares that take the same places in its cache.
	got := make([]*canvas.Cell, len(cells))
	var group sync.WaitGroup
	for worker := range 3 {
		group.Go(func() {
			for i := len(cells) - 1 - worker; i >= 0; i -= 3 {
				second.index.Within(marks[i].Top.X+1<<15, marks[i].Top.Z, 100)
				got[i] = second.atLevel(cells[i].LOD).cell(cells[i])
			}
		})
	}
	group.Wait()
	for i, pos := range cells {
		if !reflect.DeepEqual(first.atLevel(pos.LOD).cell(pos), got[i]) {
			t.Errorf("cell %v differs", pos)
		}
	}
	if !slices.Equal(marks, second.index.Within(0, 0, 3500)) {
		t.Error("the landmarks differ")
	}
}

// BenchmarkIn sweeps land that the index has not seen, so it includes the surveys and the plans.
func BenchmarkIn(b *testing.B) {
	for level := range uint8(8) {
		b.Run(fmt.Sprint("level", level), func(b *testing.B) {
			const width = 256
			index := benchIndex()
			for i := int32(0); b.Loop(); i++ {
				index.In(canvas.ColumnPos{X: i % width, Z: i / width, LOD: level})
			}
		})
	}
}

func BenchmarkPlan(b *testing.B) {
	w := newWorld(1)
	for _, kind := range landmark.Kinds() {
		l := examples(b, w, kind, 1)[0]
		b.Run(kind, func(b *testing.B) {
			for b.Loop() {
				landmark.NewIndex(1, w.land).FactsOf(l)
			}
		})
	}
}

func BenchmarkWithin5km(b *testing.B) {
	index := benchIndex()
	for i := int32(0); b.Loop(); i++ {
		index.Within(i*20_000, 0, 5000)
	}
}

func BenchmarkNearestWreck(b *testing.B) {
	index := benchIndex()
	for i := int32(0); b.Loop(); i++ {
		index.Nearest("wreck", i%10_000*50_000, 0, 50_000)
	}
}

func benchIndex() *landmark.Index { return newWorld(1).index }
