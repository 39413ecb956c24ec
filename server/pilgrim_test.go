//go:build !race

package server_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// pilgrim plays survival by a bot's observations and commands alone. Whatever it cannot go on from fails the test.
type pilgrim struct {
	*rig
	ctx   context.Context
	body  bot.Body
	now   bot.Observation
	asked int
	// notices is the last few notices and refusals, for the story of a failure.
	notices []string
}

func (p *pilgrim) failf(format string, args ...any) {
	p.Helper()
	p.Logf("at tick %d, %+v; lately told %q", p.now.Tick, p.now.Self, p.notices)
	p.Fatalf(format, args...)
}

func (p *pilgrim) note(text string) { p.notices = append(p.notices[max(len(p.notices)-4, 0):], text) }

func (p *pilgrim) observe() {
	var err error
	p.now, err = p.body.Observe(p.ctx)
	p.check(err)
	for _, e := range p.now.Events {
		if e.Type == "notice" {
			p.note(e.Text)
		}
	}
	if p.now.Self.Health == 0 {
		p.failf("it has died")
	}
}

func (p *pilgrim) wait(ticks protocol.Tick) {
	for end := p.now.Tick + ticks; p.now.Tick < end; {
		p.observe()
	}
}

// try gives a command, and waits for its answer.
func (p *pilgrim) try(c bot.Command) (bot.Event, error) {
	p.asked++
	c.ID = strconv.AppendInt(nil, int64(p.asked), 10)
	p.check(p.body.Do(p.ctx, c))
	for {
		p.observe()
		i := slices.IndexFunc(p.now.Events, func(e bot.Event) bool { return bytes.Equal(e.ID, c.ID) })
		switch {
		case i < 0:
		case p.now.Events[i].Type == "rejected":
			p.note(c.Cmd + ": " + p.now.Events[i].Reason)
			return bot.Event{}, errors.New(p.now.Events[i].Reason)
		default:
			return p.now.Events[i], nil
		}
	}
}

func (p *pilgrim) do(c bot.Command) bot.Event {
	p.Helper()
	event, err := p.try(c)
	if err != nil {
		p.failf("%s %v %s%s: %v", c.Cmd, c.At, c.Block, c.Item, err)
	}
	return event
}

func coordinates(place terrain.BlockPos) []float64 {
	return []float64{float64(place.X), float64(place.Y), float64(place.Z)}
}

func (p *pilgrim) feet() terrain.BlockPos { return blockOf(p.now.Self.Pos) }

// blockOf returns the block that some feet are in, or the next one up if they stand on a slab.
func blockOf(pos [3]float64) terrain.BlockPos {
	return at(int32(math.Floor(pos[0])), int32(math.Ceil(pos[1]-0.1)), int32(math.Floor(pos[2])))
}

// peek waits until it sees a block in full detail.
func (p *pilgrim) peek(place terrain.BlockPos) terrain.Block {
	for {
		seen, err := p.try(bot.Command{Cmd: "peek", At: coordinates(place)})
		if err == nil && *seen.LOD == 0 {
			block, _ := terrain.BlockNamed(strings.TrimSuffix(seen.Block+":"+seen.State, ":"))
			return block
		}
		p.wait(1)
	}
}

// find returns the nearest blocks of any of some names.
func (p *pilgrim) find(count int, names ...string) (found []terrain.BlockPos) {
	for p.now.PendingCells > 0 {
		p.observe()
	}
	for _, radius := range []int{16, 56} {
		for _, name := range names {
			for _, f := range p.do(bot.Command{Cmd: "find", Block: name, Radius: radius, Count: &count}).Found {
				found = append(found, at(f[0], f[1], f[2]))
			}
		}
		if len(found) > 0 {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b terrain.BlockPos) int { return int(p.stepsTo(a) - p.stepsTo(b)) })
	return found
}

func (p *pilgrim) stepsTo(place terrain.BlockPos) int32 {
	feet := p.feet()
	return abs(place.X-feet.X) + abs(place.Y-feet.Y) + abs(place.Z-feet.Z)
}

func abs(n int32) int32 { return max(n, -n) }

// slotOf returns -1 for an item that it does not carry.
func (p *pilgrim) slotOf(item string) int {
	for _, s := range p.now.Self.Inventory {
		if s.Item == item && s.Slot < game.InventorySlots {
			return s.Slot
		}
	}
	return -1
}

func (p *pilgrim) has(items ...string) (count int) {
	for _, s := range p.now.Self.Inventory {
		if slices.Contains(items, s.Item) && s.Slot < game.InventorySlots {
			count += int(s.Count)
		}
	}
	return count
}

func (p *pilgrim) hold(item string) {
	p.Helper()
	switch slot := p.slotOf(item); {
	case slot < 0:
		p.failf("it has no %s", item)
	case slot != int(p.now.Self.Held):
		p.do(bot.Command{Cmd: "transfer", Slot: game.Slot(slot), Into: new(p.now.Self.Held)})
	}
}

// transfer moves a stack of an item to the open chest or furnace, or else puts it on.
func (p *pilgrim) transfer(item string) {
	p.Helper()
	p.do(bot.Command{Cmd: "transfer", Slot: game.Slot(p.slotOf(item))})
}

func (p *pilgrim) craft(item string, times int) {
	p.Helper()
	for range times {
		p.do(bot.Command{Cmd: "craft", Item: item})
	}
}

// using puts a block down beside it for a while.
func (p *pilgrim) using(block string, work func(place terrain.BlockPos)) {
	p.tidy()
	place := p.feet().Offset(1, 1, 0)
	p.clear(place)
	p.do(bot.Command{Cmd: "place", At: coordinates(place), Block: block})
	work(place)
	p.putUnder(place)
	p.dig(place)
	p.wait(15)
}

// putUnder gives what falls from a place something to land on.
func (p *pilgrim) putUnder(place terrain.BlockPos) {
	under := place.Offset(0, -1, 0)
	if !p.peek(under).Solid() && !p.peek(under.Offset(0, -1, 0)).Solid() && p.has(rubble...) > 0 {
		p.plug(under)
	}
}

// makeAtBench crafts one of each item.
func (p *pilgrim) makeAtBench(items ...string) {
	p.using("workbench", func(terrain.BlockPos) {
		for _, item := range items {
			p.craft(item, 1)
		}
	})
}

// smelt puts all of each item through a furnace.
func (p *pilgrim) smelt(items ...string) {
	p.using("furnace", func(place terrain.BlockPos) {
		p.do(bot.Command{Cmd: "use", At: coordinates(place)})
		p.transfer("coal")
		for _, item := range items {
			p.transfer(item)
			for p.peek(place).Info().On {
				p.wait(10)
			}
			p.do(bot.Command{Cmd: "transfer", Slot: game.FirstChestSlot + game.ProductSlot})
		}
		p.do(bot.Command{Cmd: "close"})
	})
}

// rubble is what it bridges and plugs with, and keepsakes the rest of what it does not throw away.
var (
	rubble    = []string{"cobblestone", "dirt"}
	keepsakes = strings.Fields(`planks stick workbench furnace coal apple bread grain torch diamond stone stone_brick
		shield glider guardian_altar golden_apple`)
	keptEndings = strings.Fields(`log _ingot _pickaxe _sword _hoe iron_ore gold_ore copper_ore _helmet _breastplate
		_leggings _boots`)
)

// tidy throws away what it has no use for, once it is short of room. It throws behind itself, and so lingers a little.
func (p *pilgrim) tidy() {
	const roomy, enoughRubble = 28, 384
	if len(p.now.Self.Inventory) < roomy {
		return
	}
	for _, s := range p.now.Self.Inventory {
		ends := func(ending string) bool { return strings.HasSuffix(s.Item, ending) }
		kept := slices.Contains(keepsakes, s.Item) || slices.ContainsFunc(keptEndings, ends)
		if slices.Contains(rubble, s.Item) {
			kept = p.has(s.Item) <= enoughRubble
		}
		if !kept && s.Slot < game.InventorySlots {
			p.do(bot.Command{Cmd: "throw", Slot: game.Slot(s.Slot)})
		}
	}
}

func (p *pilgrim) eatIfHungry() {
	if p.now.Self.Food <= 14 && p.has("bread") > 0 {
		p.hold("bread")
		p.do(bot.Command{Cmd: "eat"})
	}
}

// nearest returns nil if it sees no entity of a kind.
func (p *pilgrim) nearest(kind string) (found *bot.Entity) {
	for i := range p.now.Entities {
		if e := &p.now.Entities[i]; e.Kind == kind && (found == nil || p.metresTo(e) < p.metresTo(found)) {
			found = e
		}
	}
	return found
}

func (p *pilgrim) metresTo(e *bot.Entity) float64 {
	pos := p.now.Self.Pos
	return math.Hypot(math.Hypot(e.Pos[0]-pos[0], e.Pos[2]-pos[2]), e.Pos[1]-pos[1])
}

// learnt fails unless the guide has some lessons as done.
func (p *pilgrim) learnt(names ...string) {
	p.Helper()
	for _, lesson := range p.do(bot.Command{Cmd: "journal"}).Journal.Lessons {
		if lesson.Done {
			names = slices.DeleteFunc(names, func(name string) bool { return name == lesson.Name })
		}
	}
	if len(names) > 0 {
		p.failf("the guide lacks %v", names)
	}
}
