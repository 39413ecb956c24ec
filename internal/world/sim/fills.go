package sim

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// filledBox is a fill that the blocks around it have yet to react to. It holds their cells until they have.
type filledBox struct {
	box   terrain.Box
	cause cause
	cells []terrain.CellPos
	// until is the tick at which it stops waiting for them.
	until protocol.Tick
}

// inside returns the blocks of the box that are on none of its faces. It contains nothing if there are none.
func (f *filledBox) inside() terrain.Box {
	return terrain.Box{Min: f.box.Min.Offset(1, 1, 1), Max: f.box.Max.Offset(-1, -1, -1)}
}

// stirAround has the blocks on and around the faces of a box react to its being filled, unless it is huge.
// If a player could see that, their cells are loaded for it. Otherwise only those that are loaded react.
func (w *World) stirAround(box terrain.Box, because cause) {
	f := filledBox{box: box, cause: because, until: w.tick + loanTicks}
	onFaces := box.Volume()
	if inside := f.inside(); inside.Contains(inside.Min) {
		onFaces -= inside.Volume()
	}
	if onFaces > maxNotifiedFaces {
		return
	}
	around := terrain.Box{Min: box.Min.Offset(-1, -1, -1), Max: box.Max.Offset(1, 1, 1)}
	seen := w.attended[regionOf(box.Min)]+w.attended[regionOf(box.Max)] > 0
	if seen && around.CellCount() <= maxFillCells && len(w.fills) < maxWaitingFills {
		outside := func(pos terrain.CellPos) bool { return !pos.InWorld() }
		f.cells = slices.DeleteFunc(slices.Collect(around.Cells()), outside)
	}
	for _, pos := range f.cells {
		w.hold(pos)
	}
	if w.awaitsCells(&f) {
		w.fills = append(w.fills, f)
	} else {
		w.notifyFaces(&f)
	}
}

func (w *World) awaitsCells(f *filledBox) bool {
	isPlaceholder := func(pos terrain.CellPos) bool { return w.cell(pos).ground == nil }
	return w.tick < f.until && slices.ContainsFunc(f.cells, isPlaceholder)
}

// tickFills goes on with the oldest fill that waits, if its cells have come.
func (w *World) tickFills() {
	if len(w.fills) > 0 && !w.awaitsCells(&w.fills[0]) {
		f := w.fills[0]
		w.fills = w.fills[1:]
		w.notifyFaces(&f)
	}
}

func (w *World) notifyFaces(f *filledBox) {
	tx, box, inside := w.beginNatural(f.cause), f.box, f.inside()
	for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
		for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
			for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
				if inside.Contains(at) {
					at.X = box.Max.X
				}
				if block, loaded := w.block(at); loaded {
					tx.removeCutParts(box, Placement{at, block})
					tx.notify(at, block.Has(terrain.Replaceable))
				}
			}
		}
	}
	tx.finish()
	for _, pos := range f.cells {
		w.release(pos)
	}
}

// removeCutParts removes what a fill has left outside its box of a thing that had a part at one of its places.
func (tx *Tx) removeCutParts(box terrain.Box, filled Placement) {
	wasReplaced := func(part Placement) bool { return part.At == filled.At && part.Block != filled.Block }
	tx.origin = filled.At
	for _, at := range neighbourhood(filled.At) {
		if box.Contains(at) {
			continue
		}
		block, _ := tx.w.block(at)
		if len(tx.w.behaviours.of(block)) == 0 {
			continue
		}
		if slices.ContainsFunc(tx.w.behaviours.parts(at, block), wasReplaced) && tx.Check(at) == nil {
			tx.Set(at, terrain.Air)
		}
	}
}
