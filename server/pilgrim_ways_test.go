//go:build !race

package server_test

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/terrain"
)

// The pilgrim gets anywhere by walking where it can, and otherwise by digging and bridging a step at a time.

// dig breaks a block with the least pickaxe that gets something from it.
func (p *pilgrim) dig(place terrain.BlockPos) {
	block := p.peek(place)
	if material := block.Info().Material; material == terrain.MaterialStone || material == terrain.MaterialMetal {
		for _, tool := range []string{"stone_pickaxe", "iron_pickaxe", "wood_pickaxe"} {
			if p.has(tool) > 0 && game.BuiltIn().Wants(block, tool) == "" {
				p.hold(tool)
				break
			}
		}
	} else if slot := cmp.Or(p.slotOf("stick")+1, p.slotOf("planks")+1) - 1; slot > 0 {
		p.do(bot.Command{Cmd: "transfer", Slot: game.Slot(slot), Into: new(p.now.Self.Held)}) // to spare the tools
	}
	_, _ = p.try(bot.Command{Cmd: "dig", At: coordinates(place)}) // it may have fallen meanwhile
}

func (p *pilgrim) plug(place terrain.BlockPos) {
	for _, block := range rubble {
		if p.has(block) > 0 {
			_, _ = p.try(bot.Command{Cmd: "place", At: coordinates(place), Block: block})
			return
		}
	}
}

// clear makes a place open and dry.
func (p *pilgrim) clear(place terrain.BlockPos) {
	for range 12 {
		block := p.peek(place)
		if len(block.Info().Boxes) == 0 && block.Liquid() == terrain.Air {
			return
		}
		for _, way := range [][3]int32{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}} {
			if beside := place.Offset(way[0], way[1], way[2]); p.peek(beside).Liquid() != terrain.Air {
				p.plug(beside)
			}
		}
		if block.Shape() == terrain.ShapeLiquid {
			p.plug(place)
		}
		falls := slices.Contains(p.peek(place.Offset(0, 1, 0)).Info().Behaviours, "falling")
		p.dig(place)
		if falls {
			p.wait(8)
		}
	}
}

// floor makes a place a whole block.
func (p *pilgrim) floor(place terrain.BlockPos) {
	block := p.peek(place)
	hangs := slices.Contains(block.Info().Behaviours, "falling") && !p.peek(place.Offset(0, -1, 0)).Solid()
	if block.Shape() == terrain.ShapeCube && !block.Has(terrain.Burning) && !hangs {
		return
	}
	if !game.Replaceable(block) {
		p.dig(place)
	}
	p.plug(place)
}

// step goes a block along the ground, and perhaps one up or down; or else straight down.
func (p *pilgrim) step(x, y, z int32) {
	p.eatIfHungry()
	p.keepPickaxe()
	from := p.feet()
	to := from.Offset(x, y, z)
	if y > 0 {
		p.clear(from.Offset(0, 2, 0))
	}
	p.floor(to.Offset(0, -1, 0))
	for up := 1 - min(y, 0); up >= 0; up-- {
		p.clear(to.Offset(0, up, 0))
	}
	if _, err := p.try(bot.Command{Cmd: "goto", To: coordinates(to)}); err != nil {
		p.centre()
	}
}

// centre shuffles to the middle of its block, where it is in the way of no other.
func (p *pilgrim) centre() {
	feet := p.feet()
	for range 8 {
		pos := p.now.Self.Pos
		p.do(bot.Command{Cmd: "move", Dir: []float64{float64(feet.X) + 0.5 - pos[0], float64(feet.Z) + 0.5 - pos[2]}})
		p.wait(1)
	}
	p.do(bot.Command{Cmd: "move"})
}

func (p *pilgrim) keepPickaxe() {
	if p.has("stone_pickaxe") < 2 && p.has("cobblestone") >= 3 && p.has("furnace") > 0 {
		if p.has("stick") < 2 {
			p.craft("stick", 1)
		}
		p.makeAtBench("stone_pickaxe")
	}
}

// tunnel goes until a place is within some blocks on every axis.
func (p *pilgrim) tunnel(to terrain.BlockPos, within int32) {
	p.Helper()
	for left := 100 + 3*p.stepsTo(to); left > 0; left-- {
		feet := p.feet()
		x, y, z := to.X-feet.X, to.Y-feet.Y, to.Z-feet.Z
		rise := int32(cmp.Compare(y, 0))
		switch {
		case max(abs(x), abs(y), abs(z)) <= within:
			return
		case -y > abs(x)+abs(z):
			p.step(0, -1, 0)
		case y > abs(x)+abs(z)+1: // a spiral stair, which never takes away its own floor
			way := terrain.North.Turned(int(feet.Y))
			x, z = way.Step()
			p.step(x, 1, z)
		case abs(x) > abs(z):
			p.step(int32(cmp.Compare(x, 0)), rise, 0)
		default:
			p.step(0, rise, int32(cmp.Compare(cmp.Or(z, 1), 0)))
		}
		p.tidy()
	}
	p.failf("it cannot tunnel to %v", to)
}

// reach walks to within some blocks of an entity's place, or else tunnels there.
func (p *pilgrim) reach(pos [3]float64, within int32) {
	p.Helper()
	_, _ = p.try(bot.Command{Cmd: "goto", To: coordinates(blockOf(pos)), Near: float64(within)})
	p.tunnel(blockOf(pos), within)
}

// fetch picks up an item that it sees lying about, and makes room for it if need be.
func (p *pilgrim) fetch(item string) {
	p.Helper()
	for range 4 {
		i := slices.IndexFunc(p.now.Entities, func(e bot.Entity) bool { return e.Item == item })
		if i < 0 {
			return
		}
		p.reach(p.now.Entities[i].Pos, 1)
		if len(p.now.Self.Inventory) >= game.InventorySlots {
			p.do(bot.Command{Cmd: "throw", Slot: game.Slot(p.slotOf("cobblestone"))})
		}
		p.wait(10)
	}
}

// trek goes over the land until a place is near, at any height.
func (p *pilgrim) trek(to terrain.BlockPos) {
	const near, leg, detour = 24, 48, 6
	for range 400 {
		p.eatIfHungry()
		feet := p.feet()
		x, z := to.X-feet.X, to.Z-feet.Z
		far := max(abs(x), abs(z))
		if far <= near {
			return
		}
		stage := []float64{float64(feet.X + x*min(leg, far)/far), float64(feet.Z + z*min(leg, far)/far)}
		if _, err := p.try(bot.Command{Cmd: "goto", To: stage, Near: 8}); err != nil {
			p.tunnel(p.feet().Offset(x*detour/far, detour/2, z*detour/far), 1)
		}
	}
	p.failf("it cannot trek to %v", to)
}

// forage digs the blocks of some names that it can reach from the ground, until it has enough.
func (p *pilgrim) forage(enough func() bool, blocks ...string) {
	p.Helper()
	tried := map[terrain.BlockPos]bool{}
	for range 200 {
		if enough() {
			return
		}
		found := slices.DeleteFunc(p.find(256, blocks...), func(place terrain.BlockPos) bool { return tried[place] })
		if len(found) == 0 {
			p.trek(p.feet().Offset(70, 0, 20))
			continue
		}
		tried[found[0]] = true
		_, _ = p.try(bot.Command{Cmd: "goto", To: []float64{float64(found[0].X), float64(found[0].Z)}, Near: 1.5})
		for _, place := range found {
			if feet := p.feet(); max(abs(place.X-feet.X), abs(place.Z-feet.Z)) <= 2 {
				tried[place] = true
				p.dig(place)
			}
		}
		p.wait(20)
	}
	p.failf("it cannot forage enough from %v", blocks)
}

// gather digs the nearest blocks of some names until it has enough. Where it sees none, it goes on by a stretch.
func (p *pilgrim) gather(enough func() bool, stretch func(), blocks ...string) {
	p.Helper()
	for range 400 {
		if enough() {
			return
		}
		found := p.find(1, blocks...)
		if len(found) == 0 {
			stretch()
			continue
		}
		p.tunnel(found[0], 1)
		if slices.Contains(blocks, p.peek(found[0]).Info().Name) {
			p.putUnder(found[0])
			p.clear(found[0])
		}
		p.wait(10)
	}
	p.failf("it cannot gather enough from %v", blocks)
}

// mine gathers a number of what a block gives, going deeper where it sees none.
func (p *pilgrim) mine(block, item string, count int) {
	p.Helper()
	deeper := func() { p.tunnel(p.feet().Offset(0, -24, 0), 0) }
	p.gather(func() bool { return p.has(item) >= count }, deeper, block)
}
