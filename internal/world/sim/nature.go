package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// nature is the places where water may flow or sand fall. Nothing moves until a block near it has
// changed, and then only in the cells around players; elsewhere it waits for one to come.
type nature struct {
	queue   []stirring // by tick
	waiting map[terrain.CellPos][]terrain.BlockPos
	listed  map[terrain.BlockPos]bool // all that are in either
}

type stirring struct {
	at  terrain.BlockPos
	due protocol.Tick
}

var water, _ = terrain.BlockNamed("water")

func isWater(b terrain.Block) bool { return b.Shape() == terrain.ShapeLiquid }
func isLoose(b terrain.Block) bool {
	return b.Info().Material == terrain.MaterialSand && b.Shape() == terrain.ShapeCube
}

func sides(at terrain.BlockPos) [4]terrain.BlockPos {
	return [...]terrain.BlockPos{at.Offset(1, 0, 0), at.Offset(-1, 0, 0), at.Offset(0, 0, 1), at.Offset(0, 0, -1)}
}

// stir wakes whatever a changed block may set moving.
func (w *World) stir(at terrain.BlockPos) {
	around := sides(at)
	places := [...]terrain.BlockPos{at, at.Offset(0, 1, 0), at.Offset(0, -1, 0), around[0], around[1], around[2], around[3]}
	var blocks [len(places)]terrain.Block
	for i, p := range places {
		blocks[i], _ = w.block(p)
	}
	wet := slices.ContainsFunc(blocks[:], isWater)
	for i, p := range places {
		if wet && (blocks[i] == terrain.Air || blocks[i].Info().Flowing) || i < 2 && isLoose(blocks[i]) {
			w.wake(p)
		}
	}
}

// stirBox stirs the faces of a box that was filled, unless it is huge.
func (w *World) stirBox(box terrain.Box) {
	x, y, z := int64(box.Max.X-box.Min.X)+1, int64(box.Max.Y-box.Min.Y)+1, int64(box.Max.Z-box.Min.Z)+1
	if box.Volume()-max(x-2, 0)*max(y-2, 0)*max(z-2, 0) > maxStirred {
		return
	}
	for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
		for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
			stride := int32(max(x-1, 1))
			if at.Y == box.Min.Y || at.Y == box.Max.Y || at.Z == box.Min.Z || at.Z == box.Max.Z {
				stride = 1
			}
			for at.X = box.Min.X; at.X <= box.Max.X; at.X += stride {
				w.stir(at)
			}
		}
	}
}

func (w *World) wake(at terrain.BlockPos) {
	if n := &w.nature; !n.listed[at] && len(n.listed) < maxAwake && at.InWorld() {
		n.listed[at], n.queue = true, append(n.queue, stirring{at, w.tick + natureTicks})
	}
}

// rouse goes on with what waited for a cell, if that is now watched.
func (w *World) rouse(c *cell) {
	if n := &w.nature; c.players > 0 && c.ground != nil {
		for _, at := range n.waiting[c.pos] {
			n.queue = append(n.queue, stirring{at, w.tick + natureTicks})
		}
		delete(n.waiting, c.pos)
	}
}

// settle makes one tick's changes, as one record.
func (w *World) settle() {
	n := &w.nature
	if len(n.queue) == 0 || !w.maySave() {
		return
	}
	d := w.draft(nil, 0)
	d.Natural = true
	for looks := 0; looks < natureLooks && len(d.Changes) < natureChanges && len(n.queue) > 0 && n.queue[0].due <= w.tick; looks++ {
		at := n.queue[0].at
		n.queue = n.queue[1:]
		block, _ := w.block(at)
		needed, below := at, at.Offset(0, -1, 0)
		if isLoose(block) && w.watched(at) {
			needed = below
		}
		if !w.watched(needed) {
			// Half the room is kept for where people are.
			if len(n.listed) < maxAwake/2 {
				n.waiting[needed.Cell(0)] = append(n.waiting[needed.Cell(0)], at)
			} else {
				delete(n.listed, at)
			}
			continue
		}
		delete(n.listed, at)
		switch under, _ := w.block(below); {
		case w.isReserved(at) || w.isReserved(below):
			w.wake(at)
		case isLoose(block):
			if game.Replaceable(under) && w.passes(at, below) {
				d.set(at, terrain.Air)
				d.set(below, block)
			}
		case block == terrain.Air || block.Info().Flowing:
			d.set(at, w.flow(at, block))
		}
	}
	if len(d.Changes) > 0 {
		d.commit()
	}
}

// passes reports whether nature may cross from one block to the next: never into another's area.
func (w *World) passes(from, to terrain.BlockPos) bool {
	owner := w.owner(to)
	return owner == "" || owner == w.owner(from)
}

// flow returns what air or flowing water becomes. Water falls if it can, and otherwise spreads, a
// level lower for each block. Between two springs it becomes one, so a dug shore fills.
func (w *World) flow(at terrain.BlockPos, now terrain.Block) terrain.Block {
	bed := func(p terrain.BlockPos) bool {
		under, loaded := w.block(p.Offset(0, -1, 0))
		return !loaded || under != terrain.Air && !under.Info().Flowing
	}
	pose, springs, source, unsure := terrain.Pose{Flowing: true}, 0, at, false
	for _, p := range sides(at) {
		side, loaded := w.block(p)
		unsure = unsure || !loaded
		if info := side.Info(); isWater(side) && (bed(p) || !info.Flowing) {
			if !info.Flowing {
				springs++
			}
			if info.Level-1 > pose.Level {
				pose.Level, source = info.Level-1, p
			}
		}
	}
	above, loaded := w.block(at.Offset(0, 1, 0))
	if springs >= 2 && bed(at) {
		pose = water.Info().Pose
	} else if isWater(above) {
		pose.Level, source = terrain.FullLevel, at.Offset(0, 1, 0)
	}
	next, ok := water.Posed(pose)
	switch {
	case (unsure || !loaded) && pose.Level < now.Info().Level: // it may be fed from there
		return now
	case !ok || next != now && !w.passes(source, at):
		return terrain.Air
	}
	return next
}
