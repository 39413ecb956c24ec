package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/route"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Wild creatures appear further from a player than the cells that the player holds. So a scout goes first: a hidden
// entity that holds the cells of the place, finds a floor there, and gives way to whatever lives on such a floor.

const (
	// scoutReach is how far up and down a scout looks, in blocks: within the cells that it holds.
	scoutReach = 12
	// Underground it tries caveColumns columns, up to caveSpread blocks to each side, above and below.
	caveColumns, caveSpread = 32, 7
	// What is no higher than coverHeight, such as a layer of snow, only covers the floor.
	coverHeight = protocol.Metre / 4
	// A player is underground with burialDepth blocks of natural ground over them, within roofReach.
	burialDepth, roofReach = 3, 24
	// Fish need water that is pondRadius blocks wide around them, and a bed that is natural if it is within bedDepth.
	pondRadius, bedDepth = 2, 8
)

// sendScout starts a scout some way from a player, if any habitat has room there.
func (w *World) sendScout(player *Entity, underground bool) {
	here := func(h *Habitat) bool { return h.Underground == underground }
	if len(w.vacancies(w.around(player.Body.Pos, closeDistance), here)) == 0 {
		return
	}
	open := w.vacancies(w.around(player.Body.Pos, nearDistance), here)
	if len(open) == 0 {
		return
	}
	luck := w.luck(player)
	habitat := open[luck>>32%uint64(len(open))].Habitat
	at := vectors.Displaced(player.Body.Pos, vectors.Resized(vectors.RandomWay(luck), habitat.Distance))
	if at.InWorld() && !w.Border().Excludes(at.Block()) {
		w.wild++
		search := mind{wild: true, habitat: habitat, other: player.ID, until: w.tick + footingTicks}
		w.add(&Entity{Kind: protocol.Mob, Hidden: true, Body: protocol.Body{Pos: at}, mind: search})
	}
}

func (w *World) isUnderground(player *Entity) bool {
	at, depth := player.Body.Pos.Block(), 0
	for up := range int32(roofReach) {
		if isNaturalGround(w.blockNear(player, at.Offset(0, up+2, 0))) {
			depth++
		}
	}
	return depth >= burialDepth || at.Y < sunlessDepth
}

// tickScout waits for a scout's cells, and moves it towards a floor. Once it is on one, or has given up, it goes.
func (w *World) tickScout(e *Entity) {
	player := w.player(e.mind.other)
	if player == nil || w.tick >= e.mind.until {
		w.remove(e)
		return
	}
	if w.lacksGround(e) {
		return
	}
	at := e.Body.Pos.Block()
	var next terrain.BlockPos
	found := true
	if e.mind.habitat.Underground {
		next, found = w.caveFloorNear(e, at)
	} else {
		next = w.surfaceNear(e, at)
	}
	switch {
	case !found || !next.InWorld():
		w.remove(e)
	case next != at:
		e.Body.Pos = protocol.Standing(next)
		w.moved(e)
	default:
		w.wild-- // so that it takes no room from those that it brings
		w.bringCreatures(e, player)
		w.wild++
		w.remove(e)
	}
}

// lacksGround reports whether any of the cells around a scout or a creature is still a placeholder.
func (w *World) lacksGround(e *Entity) bool {
	if w.placeholders == 0 {
		return false
	}
	const reach = terrain.MaxLight
	at := e.Body.Pos.Block()
	box := cellBox(at.Offset(-reach, -reach, -reach).Cell(0), at.Offset(reach, reach, reach).Cell(0))
	w.found = w.cells.AppendInBox(w.found[:0], box)
	return slices.ContainsFunc(w.found, func(c *cell) bool { return c.ground == nil })
}

// surfaceNear returns the place on top of the highest ground, roof or water in a scout's column. If that is out of
// its reach, it returns a place nearer to it.
func (w *World) surfaceNear(e *Entity, at terrain.BlockPos) terrain.BlockPos {
	for up := int32(scoutReach); up > -scoutReach; up-- {
		under := w.blockNear(e, at.Offset(0, up-1, 0))
		if under.Liquid() != terrain.Air || hidesSky(under) {
			return at.Offset(0, up, 0)
		}
	}
	return at.Offset(0, -scoutReach, 0)
}

// hidesSky reports whether a block is ground or a roof, and not a tree's crown or a thin cover.
func hidesSky(block terrain.Block) bool {
	return move.Height(block) > coverHeight && block.Shape() != terrain.ShapeFoliage
}

// caveFloorNear returns a place on natural rock, with room above it, in one of some columns around a scout.
func (w *World) caveFloorNear(e *Entity, at terrain.BlockPos) (terrain.BlockPos, bool) {
	isOpen := func(at terrain.BlockPos) bool {
		block := w.blockNear(e, at)
		return move.Height(block) <= coverHeight && block.Liquid() == terrain.Air
	}
	luck := w.luck(e)
	for range caveColumns {
		for i := range int32(2*caveSpread + 1) {
			place := at.Offset(0, (i+1)/2*(1-i%2*2), 0) // the nearest heights first
			under, over := place.Offset(0, -1, 0), place.Offset(0, 1, 0)
			if isOpen(place) && isNaturalGround(w.blockNear(e, under)) && isOpen(over) {
				return place, true
			}
		}
		luck = digest.Mix(luck, 1)
		const choices = 2*caveSpread + 1
		at = e.Body.Pos.Block().Offset(int32(luck%choices)-caveSpread, 0, int32(luck>>32%choices)-caveSpread)
	}
	return at, false
}

// bringCreatures brings creatures to the place where a scout stands, if any that have room near its player live there.
func (w *World) bringCreatures(scout, player *Entity) {
	sought, luck := scout.mind.habitat, w.luck(scout)
	alike := func(h *Habitat) bool { return h.Underground == sought.Underground && h.Distance == sought.Distance }
	open := w.vacancies(w.around(player.Body.Pos, nearDistance), alike)
	open = slices.DeleteFunc(open, func(v vacancy) bool { return !w.suits(scout, v.population) })
	if len(open) == 0 {
		return
	}
	v := open[luck%uint64(len(open))]
	kind := w.chooseKind(v.population, luck>>16)
	if v.Hostile && !w.mayLurk(scout, v.Habitat) {
		return
	}
	places := w.placesFor(scout, &w.species[kind])
	for _, at := range places[:min(len(places), v.room)] {
		w.wild++
		e := &Entity{
			Kind: kind,
			Body: protocol.Body{Pos: at},
			Look: protocol.Look{Yaw: randomHeading(luck >> 40).yaw()},
			mind: mind{wild: true, habitat: v.Habitat, home: at},
		}
		w.add(e)
		w.appeared(e.beast())
		player.scouting = scouting{}
		if v.Hostile {
			player.scouting.skips = respiteSkips
		}
	}
}

// suits reports whether a population lives on what a scout stands on.
func (w *World) suits(scout *Entity, p population) bool {
	at := scout.Body.Pos.Block()
	under := w.blockNear(scout, at.Offset(0, -1, 0))
	switch {
	case p.Heights.excludes(at.Y):
		return false
	case p.medium == Water:
		return w.isNaturalWater(scout, at.Offset(0, -2, 0))
	case p.Underground && len(p.Ground) == 0:
		return true
	case p.Wooded && !w.isUnderCrown(scout):
		return false
	}
	return slices.Contains(p.Ground, under.Info().Name) || slices.Contains(p.Ground, w.blockNear(scout, at).Info().Name)
}

func (w *World) isUnderCrown(scout *Entity) bool {
	at := scout.Body.Pos.Block()
	for up := range int32(roofReach) {
		if w.blockNear(scout, at.Offset(0, up+2, 0)).Shape() == terrain.ShapeFoliage {
			return true
		}
	}
	return false
}

// isNaturalWater reports whether a place is in still water that is too wide to be a well or a ditch, and whose bed
// nobody has laid.
func (w *World) isNaturalWater(scout *Entity, at terrain.BlockPos) bool {
	isStill := func(x, y, z int32) bool {
		liquid := w.blockNear(scout, at.Offset(x, y, z)).Liquid()
		return liquid != terrain.Air && !liquid.Has(terrain.Burning) && !liquid.Info().Flowing
	}
	const r = pondRadius
	if !isStill(0, 0, 0) || !isStill(r, 1, 0) || !isStill(-r, 1, 0) || !isStill(0, 1, r) || !isStill(0, 1, -r) {
		return false
	}
	for down := range int32(bedDepth) {
		if !isStill(0, -down, 0) {
			return isNaturalGround(w.blockNear(scout, at.Offset(0, -down, 0)))
		}
	}
	return true
}

// placesFor returns where a herd of some species would stand, swim or fly by a scout. It may have room for none.
func (w *World) placesFor(scout *Entity, s *Species) (places []protocol.Vec) {
	finder, first := &w.herds.finder, scout.Body.Pos
	switch s.Medium {
	case Land:
		if cover := w.blockNear(scout, first.Block()); cover.Solid() {
			first[1] += move.Height(cover)
		}
	case Water:
		first[1] -= protocol.Metre * 7 / 4
	case Air:
		first[1] += protocol.Metre
	}
	// An animal that appeared in a pen would be kept, though nobody had put it there.
	if !finder.Fits(w.groundOf(scout), s.size(), first) || s.Livestock && w.isShutIn(scout, s, first) {
		return nil
	}
	places = append(places, first)
	traveller := route.Traveller{Size: s.size(), Medium: s.Medium, Drop: strollDrop}
	for way := heading(0); way < headings && len(places) < s.Herd; way += headings / 4 {
		x, z := way.times(protocol.Metre)
		aim := vectors.Displaced(first, protocol.Vec{x, 0, z})
		beside, verdict := finder.Stride(w.groundOf(scout), traveller, first, aim)
		if verdict == route.Clear {
			places = append(places, beside)
		}
	}
	return places
}

// nativeRocks is the stones that lie in the land, as opposed to those that are cut, baked or broken.
var nativeRocks = []string{
	"stone", "andesite", "granite", "diorite", "marble", "tuff", "slate", "gabbro", "sandstone", "red_sandstone",
	"terracotta", "obsidian",
}

// workedGround is the ground that only people make.
var workedGround = []string{"path", "tilled_soil"}

// isNaturalGround reports whether a block is soil, sand, rock or ore, as the land has them.
func isNaturalGround(block terrain.Block) bool {
	if block.Shape() != terrain.ShapeCube {
		return false
	}
	info := block.Info()
	worked := slices.Contains(workedGround, info.Name)
	return info.Category == terrain.CategoryGround && !worked || slices.Contains(nativeRocks, info.Name)
}
