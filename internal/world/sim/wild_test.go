package sim

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// longestWithering is the most that a crown takes, with its scraps.
const longestWithering = 15 * protocol.TicksPerSecond

// sceneryOn is a generator with some more blocks on another's.
type sceneryOn struct {
	terrain.Generator
	blocks map[terrain.BlockPos]terrain.Block
}

func (s sceneryOn) Generate(dst *terrain.Cell, pos terrain.CellPos) {
	s.Generator.Generate(dst, pos)
	for place, block := range s.blocks {
		if x, y, z := place.Local(0); place.Cell(0) == pos {
			dst.Set(x, y, z, block)
		}
	}
}

// oakAt returns one with a trunk of five logs.
func oakAt(x, z int32) map[terrain.BlockPos]terrain.Block {
	return maps.Collect(terrain.Tree(at(x, 0, z), 0))
}

// amongOaks returns a rig whose generator makes some trees.
func amongOaks(t fataler, config Config, oaks ...map[terrain.BlockPos]terrain.Block) *rig {
	r := newRig(t, config)
	for _, oak := range oaks {
		r.gen = sceneryOn{r.gen, oak}
	}
	return r
}

// reopened is restart, with the same generator.
func (r *rig) reopened(player terrain.BlockPos) (*rig, *Entity) {
	again := open(r.t, r.config, r.disk)
	again.gen = r.gen
	return again, again.join(player)
}

// fellOak has a player dig the trunk of one.
func (r *rig) fellOak(p *Entity, x, z int32) {
	r.t.Helper()
	for y := range int32(5) {
		r.want(r.edit(p, x, y, z, "air"), "")
		for p.Player.dig != nil {
			r.ticks(1)
		}
	}
}

// leavesLeft counts those of a tree that are still there.
func (r *rig) leavesLeft(tree map[terrain.BlockPos]terrain.Block) (n int) {
	for place := range tree {
		if block, _ := r.block(place); block.Shape() == terrain.ShapeFoliage {
			n++
		}
	}
	return n
}

// pasteBlock sets one by a bulk edit.
func (r *rig) pasteBlock(place terrain.BlockPos, name string) {
	block, _ := terrain.BlockNamed(name)
	before, after := terrain.NewCell(terrain.Keep), terrain.NewCell(terrain.Keep)
	x, y, z := place.Local(0)
	before.Set(x, y, z, terrain.Air)
	after.Set(x, y, z, block)
	changes := []terrain.Change{{At: place, Bulk: &terrain.BulkChange{Before: before.Pack(), After: after.Pack()}}}
	r.do(Bulk{Changes: changes, Digest: digest.Of(changes)})
	r.save(len(r.unsaved))
	r.disk.blocks[place] = block
}

func TestFelledCrownWithersAcrossARestartAndLeavesFindsThatAreTheFellers(t *testing.T) {
	oak := oakAt(0, 0) // where four cells meet
	r := amongOaks(t, farmland, oak)
	p := r.join(at(1, 0, 1))
	whole := r.leavesLeft(oak)
	r.fellOak(p, 0, 0)
	r.ticks(40)
	if left := r.leavesLeft(oak); left == whole || left < whole/5 {
		t.Errorf("after two seconds, %d of %d leaves are left", left, whole)
	}
	taken := r.trailed(0)
	r, p = r.reopened(at(1, 0, 1))
	r.ticks(longestWithering)
	for item, count := range r.trailed(0) {
		taken[item] += count
	}
	got := r.gathered(p)
	if r.leavesLeft(oak) != 0 || r.schedule.Len() != 0 || len(got) < 3 || !maps.Equal(got, taken) {
		t.Errorf("%d leaves are left; there is %v, and the trail has %v", r.leavesLeft(oak), got, taken)
	}
	for _, e := range r.log {
		if e.Kind == Recorded && len(e.Record.Changes) > 0 && (!e.Record.Natural || e.Record.Author != p.Name) {
			t.Fatalf("a record is by %q", e.Record.Author)
		}
	}
}

func TestNeighbourKeepsItsCrownAndNoScrapIsLeftInTheAir(t *testing.T) {
	for apart := int32(4); apart <= 8; apart++ {
		felled, neighbour := oakAt(0, 0), oakAt(apart, 0)
		r := amongOaks(t, Config{}, felled, neighbour)
		p := r.join(at(1, 0, 1))
		whole := r.leavesLeft(neighbour)
		r.fellOak(p, 0, 0)
		r.ticks(longestWithering)
		maps.DeleteFunc(felled, func(place terrain.BlockPos, _ terrain.Block) bool { return neighbour[place] != 0 })
		left := r.leavesLeft(felled)
		if r.leavesLeft(neighbour) != whole || left > whole/4 || apart == 8 && left > 0 {
			t.Errorf("%d m apart: it keeps %d of %d, and %d more", apart, r.leavesLeft(neighbour), whole, left)
		}
	}
}

func TestLeavesThatAnyonePutThereOrBuiltOnStay(t *testing.T) {
	oak := oakAt(8, 8)
	r := amongOaks(t, Config{}, oak)
	old, byHand, pasted, replaced, repasted := at(9, 1, 8), at(7, 1, 8), at(8, 1, 9), at(9, 3, 8), at(7, 3, 8)
	bearing, owned := at(8, 3, 9), at(8, 3, 7)
	r.disk.blocks[old] = oak[replaced]
	p := r.join(at(9, 0, 9))
	r.want(r.edit(p, byHand.X, byHand.Y, byHand.Z, "leaves"), "")
	r.pasteBlock(pasted, "leaves")
	r.want(r.edit(p, 9, 3, 8, "air")+r.edit(p, 9, 3, 8, "leaves")+r.edit(p, 7, 3, 8, "air"), "")
	r.pasteBlock(repasted, "leaves")
	r.set(8, 2, 9, "hanging_moss")
	r.do(protect("ada", terrain.BoxOf(owned, owned)))
	r.ticks(1)
	r, p = r.reopened(at(9, 0, 9))
	r.do(protect("ada", terrain.BoxOf(owned, owned)))
	r.fellOak(p, 8, 8)
	r.ticks(longestWithering)
	for _, place := range []terrain.BlockPos{old, byHand, pasted, replaced, repasted, bearing, owned} {
		r.has(place.X, place.Y, place.Z, "leaves")
	}
	if left := r.leavesLeft(oak); left != 4 {
		t.Errorf("%d of the tree's places have leaves", left)
	}
}

func TestUndoBringsBackACrownThatIsStillWild(t *testing.T) {
	oak := oakAt(0, 0)
	r := amongOaks(t, Config{}, oak)
	p := r.join(at(1, 0, 1))
	before := r.digest
	for _, wait := range []int{longestWithering, 40} {
		r.fellOak(p, 0, 0)
		r.ticks(wait)
		if r.leavesLeft(oak) > len(oak)*9/10 || r.drops > 0 {
			t.Fatalf("%d leaves are left, and %d piles", r.leavesLeft(oak), r.drops)
		}
		for range 5 {
			r.want(r.deed(p, undo), "")
		}
		r.ticks(longestWithering)
		if r.digest != before {
			t.Fatalf("after %d ticks and an undo, %d leaves are left", wait, r.leavesLeft(oak))
		}
	}
}

func TestWitheringThatIsNotSavedHappensAgainWithNothingMadeTwice(t *testing.T) {
	oak := oakAt(0, 0)
	r := amongOaks(t, farmland, oak)
	p := r.join(at(1, 0, 1))
	r.fellOak(p, 0, 0)
	r.ticks(1)
	left, had := r.leavesLeft(oak), r.gathered(p)
	r.slow = true
	r.ticks(80)
	r.failToSave()
	if r.leavesLeft(oak) != left || !maps.Equal(r.gathered(p), had) {
		t.Errorf("%d of %d leaves are back, and there is %v for %v", r.leavesLeft(oak), left, r.gathered(p), had)
	}
	r.slow = false
	r.ticks(longestWithering)
	if left := r.leavesLeft(oak); left != 0 {
		t.Errorf("%d leaves are left", left)
	}
}

func TestEachSaplingGrowsTheTreeThatGivesItAndThatWithersAfterARestart(t *testing.T) {
	for _, name := range terrain.BlockNames() {
		if !strings.HasSuffix(name, "sapling") {
			continue
		}
		r := amongOaks(t, Config{})
		p := r.join(at(21, 0, 16))
		r.set(16, 0, 16, name)
		r.want(r.workWith(p, "bone_meal", 16, 0, 16), "")
		r.ticks(10)
		r, _ = r.reopened(at(21, 0, 16))
		r.do(Hold{terrain.CellPos{Y: 1}})
		r.ticks(1)
		var logs []terrain.BlockPos
		for place, block := range r.disk.blocks {
			if block.Shape() != terrain.ShapeFoliage {
				logs = append(logs, place)
			} else if gives := r.catalogue.Yield(block, "", 0); gives != ItemID(name) {
				t.Fatalf("%s grows %v, which gives %s", name, block, gives)
			}
		}
		_, whole := r.tree()
		slices.SortFunc(logs, func(a, b terrain.BlockPos) int { return strings.Compare(a.String(), b.String()) })
		for _, log := range logs {
			r.set(log.X, log.Y, log.Z, "air")
		}
		r.ticks(longestWithering)
		if _, left := r.tree(); whole < 20 || left != 0 {
			t.Errorf("of the %d leaves of a %s, %d are left", whole, name, left)
		}
	}
}

func TestSaplingDoesNotGrowThroughAHedge(t *testing.T) {
	r := amongOaks(t, farmland)
	p := r.join(at(3, 0, 0))
	r.set(0, 0, 0, "sapling")
	r.set(0, 2, 0, "leaves")
	r.want(r.workWith(p, "bone_meal", 0, 0, 0), "no room")
	if carried(p, ItemID("bone_meal")) != 1 {
		t.Error("the bone meal was spent")
	}
}

func TestGoldOreHidesDiamondsOnlyTheFirstTimeThatItIsDug(t *testing.T) {
	gold, _ := terrain.BlockNamed("gold_ore")
	const deep = -140
	vein := map[terrain.BlockPos]terrain.Block{at(0, deep, 0): terrain.Air, at(0, deep+1, 0): terrain.Air}
	for i := range int32(18) {
		vein[at(2, deep+i/6, i%6-3)] = gold
	}
	r := amongOaks(t, farmland, vein)
	p := r.join(at(0, deep, 0))
	r.do(Give{p.ID, "iron_pickaxe", 1})
	mine := func() int {
		for i := range int32(18) {
			r.want(r.edit(p, 2, deep+i/6, i%6-3, "air"), "")
			r.ticks(20)
		}
		return r.gathered(p)["diamond"]
	}
	found := mine()
	if found < 4 || found > 14 || r.trailed(0)["diamond"] != found {
		t.Errorf("there are %d diamonds, and the trail has %v", found, r.trailed(0))
	}
	r.do(Give{p.ID, "gold_ore", 18})
	for i := range int32(18) {
		r.want(r.edit(p, 2, deep+i/6, i%6-3, "gold_ore"), "")
	}
	r.ticks(1)
	r, p = r.reopened(at(0, deep, 0))
	if again := mine(); again != found {
		t.Errorf("put back, it gave %d more", again-found)
	}
}

func TestGrassTakesFreshDirtAndNoOther(t *testing.T) {
	r := amongOaks(t, Config{})
	r.disk.blocks[at(-2, -1, 0)], _ = terrain.BlockNamed("dirt") // an old path
	r.disk.blocks[at(-2, 0, 0)], _ = terrain.BlockNamed("stone")
	r.disk.blocks[at(-2, -1, -2)] = terrain.Air // an old pit
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, -2, 0, 0, "air")+r.edit(p, -1, -1, -2, "air"), "")
	r.set(0, 3, 3, "planks")
	r.want(r.edit(p, 0, -1, 3, "air")+r.edit(p, 0, -1, 3, "dirt"), "")
	for y := range int32(3) {
		r.want(r.edit(p, 4, 2-y, y-1, "dirt"), "") // steps, of which only the last touches grass
	}
	r.ticks(1)
	r, _ = r.reopened(at(0, 0, 0))
	r.ticks(3*aMinute + 1)
	r.has(-1, -2, -2, "grass")
	r.has(4, 2, -1, "grass")
	r.has(-2, -1, 0, "dirt")
	r.has(-2, -2, -2, "dirt")
	r.has(0, -1, 3, "dirt")
	if r.schedule.Len() != 0 {
		t.Errorf("%d ticks are to come", r.schedule.Len())
	}
}

func TestGrassCatchesUpAtOnceButStopsAtAnothersArea(t *testing.T) {
	r := amongOaks(t, Config{})
	p := r.join(at(0, 0, 0))
	for x := range int32(6) {
		r.want(r.edit(p, x-3, min(x, 2), 2, "dirt"), "")
	}
	r.do(protect("ada", terrain.BoxOf(at(2, 2, 2), at(2, 2, 2))))
	r.do(Teleport{p.ID, protocol.Standing(at(900, 0, 0))})
	r.ticks(7 * aMinute)
	r.do(Teleport{p.ID, protocol.Standing(at(0, 0, 0))})
	r.ticks(10)
	r.has(1, 2, 2, "grass")
	r.has(2, 2, 2, "dirt")
}

func TestWalkingThroughAForestRecordsNoGrowth(t *testing.T) {
	r := amongOaks(t, Config{}, oakAt(0, 0), oakAt(5, 5))
	r.join(at(2, 0, 2))
	r.ticks(2 * aMinute)
	if len(r.disk.blocks)+r.schedule.Len()+len(r.randomCells)+len(r.growth.pages) != 0 {
		t.Errorf("%d blocks have changed, and %d ticks are to come", len(r.disk.blocks), r.schedule.Len())
	}
}

func TestOldestMarksAreForgottenAtTheLimitUnlessThatIsNotSaved(t *testing.T) {
	r := amongOaks(t, Config{})
	for i := range int32(maxMarkedPages) {
		r.growth.add(&markedPage{origin: at(i*pageEdge, 0, 0), since: protocol.Revision(maxMarkedPages - i)})
	}
	oldest, newest := at((maxMarkedPages-1)*pageEdge, 0, 0), at(0, 0, -1)
	tx := r.begin(nil, 0)
	tx.mark(newest, grown)
	tx.finish()
	if len(r.growth.pages) != maxMarkedPages || r.growth.pages[oldest] != nil || r.growth.markAt(newest) != grown {
		t.Errorf("there are %d pages, and the oldest is %v", len(r.growth.pages), r.growth.pages[oldest])
	}
	r.failToSave()
	if len(r.growth.oldestFirst) != maxMarkedPages || r.growth.pages[oldest] == nil || r.growth.markAt(newest) != 0 {
		t.Errorf("after the failure there are %d pages", len(r.growth.oldestFirst))
	}
}

// BenchmarkFellingAnOak times the five digs and all the withering.
func BenchmarkFellingAnOak(b *testing.B) {
	r := amongOaks(b, Config{}, oakAt(0, 0), oakAt(5, 0))
	p := r.join(at(1, 0, 1))
	for b.Loop() {
		r.fellOak(p, 0, 0)
		for r.schedule.Len() > 0 {
			r.ticks(1)
		}
		b.StopTimer()
		for range 5 {
			r.want(r.deed(p, undo), "")
		}
		r.log = r.log[:0]
		b.StartTimer()
	}
}
