package sim

import (
	"fmt"
	"maps"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	aMinute = 60 * protocol.TicksPerSecond
	// longestCrop is the most that one takes on wet soil.
	longestCrop = 13 * aMinute / 2
)

var farmland = Config{Mode: game.Survival}

// workWith has a player use an item at a place, and gives them one if they have none.
func (r *rig) workWith(p *Entity, item string, x, y, z int32) string {
	if carried(p, ItemID(item)) == 0 {
		r.do(Give{p.ID, ItemID(item), 1})
	}
	r.hold(p, ItemID(item))
	return r.deed(p, protocol.Act{Deed: protocol.UseItem, At: at(x, y, z)})
}

// sowAt tills the ground at x and z, and sows it.
func (r *rig) sowAt(p *Entity, seed string, x, z int32) {
	r.t.Helper()
	r.want(r.workWith(p, "iron_hoe", x, -1, z)+r.workWith(p, seed, x, -1, z), "")
}

// gathered counts what a player carries and what lies on the ground, by short names.
func (r *rig) gathered(p *Entity) map[string]int {
	items := map[string]int{}
	for _, c := range trail.In(p.Player.kit.Inventory[:]) {
		items[r.catalogue.ShortName(c.Item)] += c.Count
	}
	for _, e := range r.entities {
		if e.drop != nil {
			items[r.catalogue.ShortName(e.drop.Item)] += e.drop.Count
		}
	}
	return items
}

// trailed adds up what the trail says that was taken, from some event of the log on.
func (r *rig) trailed(from int) map[string]int {
	var taken trail.Items
	for _, e := range r.log[from:] {
		if e.Kind != Recorded {
			continue
		}
		for _, entry := range e.Record.Trail {
			taken = taken.Plus(entry.Taken...)
		}
	}
	items := map[string]int{}
	for _, c := range taken {
		items[r.catalogue.ShortName(c.Item)] = c.Count
	}
	return items
}

// changesAt counts the recorded changes of one block.
func (r *rig) changesAt(place terrain.BlockPos) (n int) {
	for _, e := range r.log {
		if e.Kind == Changed && e.Change.At == place {
			n++
		}
	}
	return n
}

func TestHoeTillsOpenSoilWhichIsWetWhileWaterIsNear(t *testing.T) {
	r := newRig(t, farmland)
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "tuft")
	r.set(0, 0, 2, "stone")
	r.set(-3, -1, 0, "water")
	r.want(r.workWith(p, "wood_hoe", 0, -1, 2), "nothing on it")
	r.want(r.workWith(p, "wood_hoe", 0, 0, 2), "grass or dirt")
	r.want(r.workWith(p, "wood_hoe", 1, -1, 0)+r.workWith(p, "wood_hoe", 2, 0, 0), "")
	r.has(1, -1, 0, "tilled_soil:wet")
	r.has(2, -1, 0, "tilled_soil")
	r.has(2, 0, 0, "air")
	if wear := p.Player.kit.Inventory[p.Player.held].Wear; wear != 2 {
		t.Errorf("the hoe's wear is %d", wear)
	}
	r.set(-3, -1, 0, "stone")
	r.set(6, -1, 0, "water")
	r.ticks(50)
	r.has(1, -1, 0, "tilled_soil")
	r.has(2, -1, 0, "tilled_soil:wet")
}

func TestEachSeedRipensInMinutesOnWetSoilAcrossARestart(t *testing.T) {
	r := newRig(t, farmland)
	p := r.join(at(0, 0, 0))
	r.set(-3, -1, 0, "water")
	for i, seed := range []string{"grain", "carrot", "potato"} {
		r.sowAt(p, seed, 1, int32(i))
	}
	r.want(r.workWith(p, "iron_hoe", 1, -1, 3)+r.workWith(p, "beet", 1, 0, 3), "") // aimed above the soil
	r.sowAt(p, "grain", 3, 0)
	if got := r.gathered(p); len(got) != 1 {
		t.Errorf("after sowing there is %v", got)
	}
	r.ticks(aMinute * 5 / 6)
	r.has(1, 0, 0, "wheat:1")
	r = r.restart(at(0, 0, 0))
	r.ticks(longestCrop - aMinute*5/6)
	for i, crop := range []string{"wheat", "carrots", "potatoes", "beets"} {
		r.has(1, 0, int32(i), crop)
	}
	if dry, _ := r.block(at(3, 0, 0)); dry.Info().Count > 2 || r.schedule.Len() != 1 {
		t.Errorf("on dry soil there is %v, with %d ticks to come", dry, r.schedule.Len())
	}
}

func TestWaterThatComesLaterHurriesACrop(t *testing.T) {
	r := newRig(t, farmland)
	p := r.join(at(0, 0, 0))
	r.sowAt(p, "grain", 1, 0)
	r.set(3, -1, 0, "water")
	r.ticks(longestCrop)
	r.has(1, 0, 0, "wheat")
}

func TestSeedOffTilledSoilSaysWhereItGoesOrIsEaten(t *testing.T) {
	r := newRig(t, farmland)
	p := r.join(at(0, 0, 0))
	r.want(r.workWith(p, "grain", 1, -1, 0), "tilled")
	p.Player.kit.Food = 10
	r.want(r.workWith(p, "carrot", 1, -1, 0), "")
	if got := r.gathered(p); p.Player.kit.Food != 13 || !maps.Equal(got, map[string]int{"grain": 1}) {
		t.Errorf("food is %d, and there is %v", p.Player.kit.Food, got)
	}
}

func TestCropCatchesUpInOneStepWhenItsFarmerReturns(t *testing.T) {
	r := newRig(t, farmland)
	r.delay = 3 // its soil is in another cell, which it has to wait for
	p := r.join(at(0, 0, 0))
	r.set(-3, -1, 0, "water")
	r.sowAt(p, "grain", 1, 0)
	r.do(Teleport{p.ID, protocol.Standing(at(900, 0, 0))})
	r.ticks(longestCrop)
	if n := r.changesAt(at(1, 0, 0)); n != 1 {
		t.Fatalf("with nobody near, it has changed %d times", n)
	}
	r.do(Teleport{p.ID, protocol.Standing(at(100, 0, 0))})
	r.ticks(20)
	if crop, n := r.disk.blocks[at(1, 0, 0)], r.changesAt(at(1, 0, 0)); crop.String() != "wheat" || n != 2 {
		t.Errorf("it is %v, after %d changes", crop, n)
	}
}

func TestFieldThatNobodySowedStaysAsItIs(t *testing.T) {
	r := newRig(t, farmland)
	r.disk.blocks[at(2, -1, 0)], _ = terrain.BlockNamed("tilled_soil")
	r.disk.blocks[at(2, 0, 0)], _ = terrain.BlockNamed("wheat:2")
	r.disk.blocks[at(3, -1, 0)] = water
	r.join(at(0, 0, 0))
	r.set(2, 1, 0, "stone")
	r.ticks(longestCrop)
	r.has(2, -1, 0, "tilled_soil")
	r.has(2, 0, 0, "wheat:2")
}

func TestRipeCropIsReapedAndSownAgainByOneClick(t *testing.T) {
	r := newRig(t, farmland)
	p := r.join(at(0, 0, 0))
	r.sowAt(p, "carrot", 1, 0)
	r.want(r.workWith(p, "bone_meal", 1, 0, 0), "")
	r.has(1, 0, 0, "carrots:3")
	r.want(r.workWith(p, "bone_meal", 1, 0, 0), "")
	r.want(r.workWith(p, "bone_meal", 1, 0, 0), "young crop")
	from := len(r.log)
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 0)}), "")
	r.has(1, 0, 0, "carrots:1")
	reaped := r.gathered(p)["carrot"]
	if reaped < 2 || reaped > 3 || r.trailed(from)["carrot"] != reaped || r.schedule.Len() != 1 {
		t.Errorf("it gave %d, the trail has %v, and %d ticks are to come", reaped, r.trailed(from), r.schedule.Len())
	}
	r.digUp(p, 1, 0, 0)
	if got := r.gathered(p); got["carrot"] != reaped+1 || got["bone_meal"] != 1 {
		t.Errorf("after the seedling was dug there is %v", got)
	}
}

func TestFarmWorkIsUndoneWholeByAFailedSaveAndRefusedInAnothersArea(t *testing.T) {
	for _, c := range []struct{ item, ground, above string }{
		{"iron_hoe", "grass", "air"}, {"potato", "tilled_soil", "air"}, {"bone_meal", "tilled_soil", "wheat:1"},
		{"bone_meal", "grass", "birch_sapling"}, {"", "tilled_soil", "wheat"},
		{"bucket", "grass", "water"}, {"lava_bucket", "grass", "air"},
	} {
		r := newRig(t, farmland)
		r.disk.blocks[at(2, -1, 0)], _ = terrain.BlockNamed(c.ground)
		r.disk.blocks[at(2, 0, 0)], _ = terrain.BlockNamed(c.above)
		p := r.join(at(-1, 0, 0))
		deed := protocol.Act{Deed: protocol.Operate, At: at(2, 0, 0)}
		if c.item != "" {
			deed.Deed = protocol.UseItem
			r.do(Give{p.ID, ItemID(c.item), 1})
		}
		r.ticks(1)
		state := func() string { return fmt.Sprint(r.Hash(), r.gathered(p), r.schedule.Len(), len(r.growth.pages)) }
		before := state()
		r.want(r.deed(p, deed), "")
		done := state()
		r.failToSave()
		if done == before || state() != before {
			t.Errorf("%v: it was %s, became %s, and went back to %s", c, before, done, state())
		}
		r.do(protect("ada", terrain.BoxOf(at(2, -1, 0), at(2, 0, 0))))
		r.want(r.deed(p, deed), "protected")
	}
}

func TestBucketCarriesOneSpring(t *testing.T) {
	for _, liquid := range []string{"water", "lava"} {
		r := newRig(t, farmland)
		p := r.join(at(0, 0, 0))
		r.set(3, -1, 0, liquid)
		r.set(0, -1, 3, "air")
		r.set(-3, -1, 0, liquid+":3")
		r.want(r.workWith(p, "bucket", -3, -1, 0), "running "+liquid)
		r.want(r.workWith(p, "bucket", 1, -1, 0), "water or lava")
		from := len(r.log)
		r.want(r.workWith(p, "bucket", 3, -1, 0), "")
		r.has(3, -1, 0, "air")
		if got := r.trailed(from); !maps.Equal(got, map[string]int{"bucket": -1, liquid + "_bucket": 1}) {
			t.Errorf("the trail has %v", got)
		}
		r.want(r.workWith(p, liquid+"_bucket", 1, -1, 0), "no room")
		r.want(r.workWith(p, liquid+"_bucket", 0, -1, 3), "")
		r.has(0, -1, 3, liquid)
		if got := r.gathered(p); !maps.Equal(got, map[string]int{"bucket": 1}) || len(r.trailed(from)) != 0 {
			t.Errorf("there is %v, and the trail has %v", got, r.trailed(from))
		}
	}
}

func TestInCreativeModeFarmWorkCostsNothingAndIsUndoneWithItsGrowth(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	before := r.digest
	r.sowAt(p, "grain", 1, 0)
	r.want(r.edit(p, 3, -1, 0, "air")+r.workWith(p, "water_bucket", 3, -1, 0), "")
	r.ticks(3 * aMinute)
	r.want(r.workWith(p, "bucket", 3, -1, 0), "")
	if got := r.gathered(p); got["grain"] != 1 || got["water_bucket"] != 1 || got["bucket"] != 1 {
		t.Errorf("there is %v", got)
	}
	for range 5 {
		r.want(r.deed(p, undo), "")
	}
	r.ticks(50)
	if r.digest != before {
		t.Errorf("the world differs: %v", r.disk.blocks)
	}
}

// BenchmarkFarmOf10000Plants times the ticks of a field that is sown again whenever it is ripe, with what they cost the
// disk.
func BenchmarkFarmOf10000Plants(b *testing.B) {
	const edge = 100
	r := newRig(b, farmland)
	r.join(at(edge/2, 0, -2))
	for pos := range terrain.BoxOf(at(-8, -1, -8), at(edge+8, 0, edge+8)).Cells() {
		r.do(Hold{pos})
	}
	r.ticks(1)
	sow := func() {
		for i := range int32(edge * edge) {
			r.set(i%edge, -1, i/edge, "tilled_soil")
			r.set(i%edge, 0, i/edge, "wheat:1")
			r.save(len(r.unsaved))
			r.log = r.log[:0]
		}
	}
	for i := range int32(12 * 12) {
		r.set(min(i%12*9+4, edge), -2, min(i/12*9+4, edge), "water")
	}
	var records, changes, bytes int
	for b.Loop() {
		if r.schedule.Len() < edge*edge*9/10 {
			b.StopTimer()
			sow()
			b.StartTimer()
		}
		for end := r.tick + 1; r.tick < end; {
			r.do(Slice{})
		}
		for _, record := range r.unsaved {
			records++
			changes += len(record.Changes)
			for _, datum := range record.Data {
				bytes += len(datum.Value)
			}
		}
		r.save(len(r.unsaved))
		r.log = r.log[:0]
	}
	b.ReportMetric(float64(records)/float64(b.N), "records/tick")
	b.ReportMetric(float64(changes)/float64(b.N), "changes/tick")
	b.ReportMetric(float64(bytes)/float64(b.N), "saved-B/tick")
}
