package sim

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func (r *rig) give(p *Entity, name string, count int) (item string) {
	block, _ := terrain.BlockNamed(name)
	r.do(Give{p.ID, block.Item(), count})
	return block.Item()
}

// digUp has a player in survival dig a block, and pick up what it gives.
func (r *rig) digUp(p *Entity, x, y, z int32) {
	r.t.Helper()
	r.want(r.edit(p, x, y, z, "air"), "")
	r.ticks(100)
}

func TestStackingCostsOneAndDiggingGivesAllBack(t *testing.T) {
	for _, c := range []struct {
		placed      []string
		want, gives string
		count       int
	}{
		{[]string{"planks_slab", "planks_slab:upper"}, "planks", "planks", 1},
		{[]string{"planks_slab:upper", "planks_slab:upper"}, "planks", "planks", 1},
		{[]string{"candle", "candle", "candle"}, "candle:3", "terrace:candle", 3},
		{[]string{"snow_layer", "snow_layer"}, "snow_layer:2", "terrace:snow_layer", 2},
		{[]string{"snow_layer:7", "snow_layer"}, "snow", "snow", 1},
		{[]string{"vine:to_east", "vine:to_south"}, "vine:to_east,to_south", "terrace:vine", 2},
	} {
		r := newRig(t, survival)
		p := r.join(at(0, 0, 0))
		item := r.give(p, c.placed[0], 8)
		for _, block := range c.placed {
			r.want(r.edit(p, 1, 0, 0, block), "")
		}
		r.has(1, 0, 0, c.want)
		spent, had := 8-carried(p, item), carried(p, c.gives)
		r.digUp(p, 1, 0, 0)
		wantSpent := map[string]int{"planks": 2, "snow": 8}[c.gives]
		if got := carried(p, c.gives) - had; got != c.count || spent != max(wantSpent, c.count) {
			t.Errorf("%v cost %d, and gave %d %s", c.placed, spent, got, c.gives)
		}
	}
}

func TestOnlyWhatIsPaidForAndHasRoomIsStacked(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.give(p, "candle", 3)
	r.want(r.edit(p, 1, 0, 0, "candle:4"), "that takes 4 candles, and you have 3")
	r.set(1, 0, 0, "candle:4")
	r.want(r.edit(p, 1, 0, 0, "candle"), "already")
	r.give(p, "slab", 2)
	r.set(2, 0, 0, "brick_slab")
	r.want(r.edit(p, 2, 0, 0, "slab:upper"), "already")
	r.set(0, 0, 0, "slab")
	r.ticks(40)
	r.want(r.edit(p, 0, 0, 0, "slab:upper"), "inside a player")
}

func TestBedIsPlacedAndDugWholeForOneItem(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	bed := r.give(p, "red_bed", 1)
	r.set(1, 0, -1, "brick")
	r.want(r.edit(p, 1, 0, 0, "red_bed"), "there is brick there")
	r.want(r.edit(p, 1, 0, 0, "red_bed:south,head"), "")
	r.has(1, 0, 0, "red_bed:south")
	r.has(1, 0, 1, "red_bed:south,head")
	r.digUp(p, 1, 0, 1)
	r.has(1, 0, 0, "air")
	if carried(p, bed) != 1 {
		t.Errorf("it gave %d beds", carried(p, bed))
	}
}

func TestEachThingBreaksWithItsOwnSupportAndNoOther(t *testing.T) {
	below, above, west := at(0, -1, 0), at(0, 1, 0), at(-1, 0, 0)
	for thing, support := range map[string]terrain.BlockPos{
		"button:east": below, "button:wall,east": west, "lever:ceiling,east": above, "plate": below,
		"sign:east": below, "sign:wall,east": west, "sign:ceiling": above, "red_banner:east": below,
		"lantern": below, "lantern:ceiling": above, "hanging_roots": above, "vine:ceiling": above,
		"red_carpet": below, "rail:east": below, "candle:2": below, "snow_layer:3": below, "wheat": below,
		"trapdoor:east": {}, "chain": {},
	} {
		for _, holder := range []string{"brick", "fence", "slab", "chain"} {
			r, place := newRig(t, Config{}), at(5, 5, 5)
			r.join(at(0, 0, 0))
			block, _ := terrain.BlockNamed(thing)
			around := neighbourhood(place)
			for _, p := range around[1:] {
				r.set(p.X, p.Y, p.Z, holder)
			}
			r.set(place.X, place.Y, place.Z, thing)
			holding := place.Offset(support.X, support.Y, support.Z)
			for _, p := range around[1:] {
				if p != holding {
					r.set(p.X, p.Y, p.Z, "air")
				}
			}
			r.has(place.X, place.Y, place.Z, block.String())
			r.set(holding.X, holding.Y, holding.Z, "air")
			r.ticks(4)
			r.has(place.X, place.Y, place.Z, "air")
		}
	}
}

func TestSignThatFellWithItsWallComesBackWithItsText(t *testing.T) {
	const key, text = "sign/2,0,1", "as it was saved"
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "brick")
	r.set(2, 0, 1, "sign:wall,south")
	r.ticks(1)
	r.disk.data[key] = []byte(text)
	r.want(r.edit(p, 2, 0, 0, "air"), "")
	r.ticks(4)
	r.has(2, 0, 1, "air")
	if left := r.disk.data[key]; left != nil {
		t.Errorf("%q is left", left)
	}
	r.want(r.deed(p, undo), "")
	r.ticks(4)
	r.has(2, 0, 1, "sign:wall,south")
	if got := string(r.disk.data[key]); got != text {
		t.Errorf("it says %q", got)
	}
}

func TestVinesHangFromOneAnotherUntilTheLastWallGoes(t *testing.T) {
	r := newRig(t, Config{})
	r.join(at(0, 0, 0))
	for y := range int32(3) {
		r.set(3, y, 0, "brick")
		r.set(2, y, 0, "vine:to_east")
	}
	r.set(3, 0, 0, "air")
	r.set(3, 1, 0, "air")
	r.has(2, 0, 0, "vine:to_east")
	r.set(3, 2, 0, "air")
	r.has(2, 0, 0, "air")
}

func TestTallPlantGoesWholeWithItsGround(t *testing.T) {
	r := newRig(t, Config{})
	p := r.join(at(0, 0, 0))
	r.want(r.edit(p, 2, 0, 0, "sunflower"), "")
	r.has(2, 1, 0, "sunflower:upper")
	r.want(r.edit(p, 2, -1, 0, "air"), "")
	r.has(2, 0, 0, "air")
	r.has(2, 1, 0, "air")
}
