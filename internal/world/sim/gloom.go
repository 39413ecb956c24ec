package sim

import (
	"slices"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// An enemy appears no nearer to a player than startleDistance, nor in their sight within sightDistance.
	startleDistance, sightDistance = 10 * protocol.Metre, 20 * protocol.Metre
	// lightReach is how far the brightest light shows, in blocks along the way that it spreads.
	lightReach = terrain.MaxLight - 1
	gloomEdge  = 2*lightReach + 1
	// homeReach is how far a door, a bed, a chest or the like marks a place as someone's home.
	homeReach = 8
	// Below sunlessDepth, a hall whose roof is beyond the cells that are held is taken to have one.
	sunlessDepth = -128
)

// gloom is the memory of a search for light around a place.
type gloom struct {
	// seen has a word for each column around it, with a bit for each height.
	seen [gloomEdge * gloomEdge]uint32
	// roofs has the height below which each column is known to be under a roof.
	roofs        [gloomEdge * gloomEdge]uint8
	front, ahead []terrain.BlockPos
}

// mayLurk reports whether an enemy may appear where a scout stands: in the dark, unseen, and in nobody's home or area.
func (w *World) mayLurk(scout *Entity, h *Habitat) bool {
	at := scout.Body.Pos.Block()
	if w.areas.At(at) != nil {
		return false
	}
	for up := int32(scoutReach); up < terrain.CellSize && !h.Underground; up++ { // a roof beyond its reach
		if hidesSky(w.blockNear(scout, at.Offset(0, up, 0))) {
			return false
		}
	}
	for _, e := range w.around(scout.Body.Pos, sightDistance) {
		if e.Player != nil && (apart(e, scout) < startleDistance || w.inSight(e, scout)) {
			return false
		}
	}
	return w.isDesolate(scout, at, h.Underground)
}

// inSight reports whether no wall or ground lies between a player's eye and the space over a scout.
func (w *World) inSight(player, scout *Entity) bool {
	const stride = protocol.Metre / 4
	height := protocol.Vec{1: move.EyeHeight}
	eye := vectors.Displaced(player.Body.Pos, height)
	line := vectors.Between(eye, vectors.Displaced(scout.Body.Pos, height))
	for gone := stride; gone < vectors.Length(line); gone += stride {
		reached := vectors.Displaced(eye, vectors.Resized(line, gone))
		if w.blockNear(scout, reached.Block()).Shape() == terrain.ShapeCube {
			return false
		}
	}
	return true
}

// isDesolate reports whether a place is dark and is nobody's home. It follows light back from there as light spreads:
// from block to block, losing a level each time, and never through a wall. In a cave, the sky counts as a light.
func (w *World) isDesolate(near *Entity, place terrain.BlockPos, cave bool) bool {
	if !cave && !w.mayBeLitOrFurnished(place) {
		return true
	}
	g := &w.herds.gloom
	clear(g.seen[:])
	clear(g.roofs[:])
	corner := place.Offset(-lightReach, -lightReach, -lightReach)
	g.ahead = append(g.ahead[:0], place)
	for steps := 0; steps <= lightReach; steps++ {
		g.front, g.ahead = g.ahead, g.front[:0]
		for _, at := range g.front {
			column, height := (at.Z-corner.Z)*gloomEdge+at.X-corner.X, at.Y-corner.Y
			if g.seen[column]>>height&1 != 0 {
				continue
			}
			g.seen[column] |= 1 << height
			block := w.blockNear(near, at)
			if block != terrain.Air && (int(block.Info().Light) > steps || steps <= homeReach && furnishes(block)) {
				return false
			}
			if block.StopsLight() {
				continue
			}
			if cave && height >= int32(g.roofs[column]) {
				roof, roofed := w.roofOver(near, at)
				if !roofed {
					return false
				}
				g.roofs[column] = uint8(min(roof-corner.Y, gloomEdge))
			}
			g.ahead = append(g.ahead, at.Offset(1, 0, 0), at.Offset(-1, 0, 0), at.Offset(0, 1, 0),
				at.Offset(0, -1, 0), at.Offset(0, 0, 1), at.Offset(0, 0, -1))
		}
	}
	return true
}

// roofOver returns the height of the first block over a place that stops daylight, if there is one.
func (w *World) roofOver(near *Entity, at terrain.BlockPos) (y int32, roofed bool) {
	for range 2 * terrain.CellSize {
		ground := w.groundOf(near).Ground(at.Cell(0))
		if ground == nil {
			break
		}
		if ground.Cell().At(at.Local(0)).StopsLight() {
			return at.Y, true
		}
		at.Y++
	}
	return at.Y, at.Y < sunlessDepth
}

// mayBeLitOrFurnished is a quick test of whether the cells around a place have any light or furniture at all.
func (w *World) mayBeLitOrFurnished(at terrain.BlockPos) bool {
	const reach = lightReach
	return w.cellsHave(at.Offset(-reach, -reach, -reach), at.Offset(reach, reach, reach),
		func(block terrain.Block) bool { return block.Info().Light > 0 || furnishes(block) })
}

// cellsHave reports whether the cells of a box may hold some kind of block.
func (w *World) cellsHave(low, high terrain.BlockPos, wanted func(terrain.Block) bool) bool {
	w.found = w.cells.AppendInBox(w.found[:0], cellBox(low.Cell(0), high.Cell(0)))
	return slices.ContainsFunc(w.found, func(c *cell) bool {
		return c.ground != nil && slices.ContainsFunc(c.ground.Cell().Palette(), wanted)
	})
}

// furnishes reports whether a block shows that someone lives there.
func furnishes(block terrain.Block) bool {
	category := block.Info().Category
	return category == terrain.CategoryFurniture || block.Has(terrain.Usable) && category != terrain.CategoryPlants
}
