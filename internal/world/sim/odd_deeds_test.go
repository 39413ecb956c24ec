package sim

import (
	"fmt"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
)

func TestWhatIsFoundDoesItsOwnLessonAndNoEarlierOne(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(2, 0, 0, "chest")
	r.ticks(1)
	var loot game.Chest
	for i, item := range []string{"iron_ingot", "diamond", "iron_helmet", "glider"} {
		loot[i] = game.Stack{Item: ItemID(item), Count: 1}
	}
	r.disk.data[contents.ChestKey(at(2, 0, 0))] = contents.EncodeChest(loot)
	r.want(r.operateAt(p, at(2, 0, 0)), "")
	const chest = game.FirstChestSlot
	for _, step := range []struct {
		from, to game.Slot
		done     []string
	}{
		{chest, game.Across, nil},
		{chest + 1, chest + 9, nil},
		{chest + 9, game.Across, []string{"diamond"}},
		{chest + 2, game.HeadSlot, []string{"armour", "diamond"}},
		{chest + 3, game.Across, []string{"armour", "diamond", "guardian"}},
	} {
		r.want(r.shift(p, step.from, step.to), "")
		if done := r.lessonsDone(p); !slices.Equal(done, step.done) {
			t.Fatalf("after a move from slot %d to %d, these are done: %v", step.from, step.to, done)
		}
	}
}

func TestIronIsSmeltedOnceItIsTakenFromAFurnace(t *testing.T) {
	r, p := loadedFurnace(t, 1, 1)
	r.ticks(game.FiringTicks + 1)
	r.want(r.shift(p, productSlot, game.Across), "")
	if done := r.lessonsDone(p); !slices.Contains(done, "iron") || !slices.Contains(done, "wood") {
		t.Errorf("these are done: %v", done)
	}
}

func TestFurnaceIsPlacedColdInSurvival(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.grant(p, "furnace", 1)
	r.want(r.edit(p, 2, 0, 0, "furnace:on"), "")
	r.has(2, 0, 0, "furnace")
}

func TestOneBuilderDoesNotSkipTheNightForAllInACreativeWorld(t *testing.T) {
	r := newRig(t, Config{Mode: game.Creative})
	var builders []*Entity
	for i := range int32(3) {
		builders = append(builders, r.joinAs(fmt.Sprint("p", i), at(2*i, 0, 1)))
		r.set(2*i, 0, 0, "red_bed")
	}
	r.do(SetTime{midnight})
	for i, isMorning := range []bool{false, true} {
		r.want(r.operateAt(builders[i], at(2*int32(i), 0, 0)), "")
		r.ticks(2 * dozeTicks)
		if r.dayTick >= morning != isMorning {
			t.Fatalf("with %d of 3 asleep it is tick %d of the day", i+1, r.dayTick)
		}
	}
}

func TestDigGoesOnWhileAFurnaceGoesOut(t *testing.T) {
	r, p := loadedFurnace(t, 1, 1)
	r.ticks(game.FiringTicks - 5)
	r.want(r.edit(p, 2, 0, 0, "air"), "")
	r.ticks(game.FiringTicks)
	r.has(2, 0, 0, "air")
	if got := r.gathered(p); got["iron_ingot"] != 1 {
		t.Errorf("it left %v", got)
	}
}

func TestRefusedBoneMealPlantsNothing(t *testing.T) {
	r := newRig(t, survival)
	p := r.join(at(0, 0, 0))
	r.set(2, -1, 0, "stone")
	r.set(2, 0, 0, "sapling")
	r.ticks(3 * aMinute)
	r.want(r.workWith(p, "bone_meal", 2, 0, 0), "only on soil")
	if len(r.unsaved) != 1 || r.schedule.Find(at(2, 0, 0)) != nil {
		t.Errorf("with the gift there are %d records; the sapling has the tick %v",
			len(r.unsaved), r.schedule.Find(at(2, 0, 0)))
	}
}

func TestNoDeedPanicsOnAnyNumbers(t *testing.T) {
	const far = 1<<31 - 1
	for _, mode := range []game.Mode{game.Survival, game.Creative} {
		r := newRig(t, Config{Mode: mode})
		p := r.join(at(0, 0, 0))
		r.set(2, 0, 0, "furnace")
		for _, item := range r.catalogue.Items() {
			if item.Behaviour == "" || item.Tier > game.Wood {
				continue
			}
			for deed := range protocol.Deeds + 1 {
				for _, n := range []int32{0, 2, -1, 41, 63, 68, 69, 254, far, -far - 1} {
					p.Player.kit.Inventory[p.Player.held] = game.Stack{Item: item.Name, Count: 1}
					r.operateAt(p, at(2, 0, 0))
					for _, act := range []protocol.Act{
						{At: at(n, 0, 0), From: game.Slot(n), Number: 1},
						{At: at(0, n, 0), To: game.Slot(n), Number: 1<<16 - 1, Item: item.Name},
					} {
						act.Deed = deed
						r.deed(p, act)
					}
					r.save(len(r.unsaved))
				}
			}
			r.ticks(2)
		}
		for slot, stack := range p.Player.kit.Outfit {
			if item, _ := r.catalogue.Item(stack.Item); stack.Count > 0 && item.Worn != game.HeadSlot+game.Slot(slot) {
				t.Errorf("they wear %v", stack)
			}
		}
	}
}
