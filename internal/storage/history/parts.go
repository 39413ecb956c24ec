package history

import (
	"math"
	"slices"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A rollback takes each place back by itself, so it could take or bring half of a thing, such as a door. Such a
// place is left as it is instead. Its items then stay where they are too, as a thing's are noted at its first part.

// wholeness is that check, for the cells that have been unwound together.
type wholeness struct {
	rules Rules
	cells map[terrain.CellPos]*unwinding
}

// keepThingsWhole leaves out each place that would go back without the rest of its thing.
func keepThingsWhole(rules Rules, cells map[terrain.CellPos]*unwinding) {
	w := wholeness{rules, cells}
	var doubtful []terrain.BlockPos
	for _, u := range cells {
		doubtful = append(doubtful, w.patchedParts(u)...)
	}
	slices.SortFunc(doubtful, comparePlaces)
	for ; len(doubtful) > 0; doubtful = doubtful[1:] {
		at := doubtful[0]
		u := cells[at.Cell(0)]
		if u == nil {
			continue
		}
		now, after := u.now.At(at.Local(0)), u.blockAfter(at.Local(0))
		if now == after {
			continue
		}
		going, coming := rules.Parts(at, now), rules.Parts(at, after)
		if w.breaks(at, going, coming) {
			u.leave(at, math.MaxInt64)
			for _, part := range slices.Concat(going, coming) {
				doubtful = append(doubtful, part.At)
			}
		}
	}
}

func comparePlaces(a, b terrain.BlockPos) int {
	return slices.Compare([]int32{a.X, a.Y, a.Z}, []int32{b.X, b.Y, b.Z})
}

// patchedParts returns the places in a cell where the rollback takes or brings a part of a thing.
func (w wholeness) patchedParts(u *unwinding) (places []terrain.BlockPos) {
	isPart := func(b terrain.Block) bool { return len(w.rules.Parts(u.origin, b)) > 1 }
	var parts, coming, kept terrain.Mask
	u.now.Select(&parts, isPart)
	u.patch.Select(&coming, isPart)
	u.patch.Find(&kept, terrain.Keep)
	for i := range parts {
		parts[i] = parts[i]&^kept[i] | coming[i]
	}
	eachIn(&parts, func(x, y, z int) { places = append(places, u.origin.Offset(int32(x), int32(y), int32(z))) })
	return places
}

// breaks reports whether a part of the thing that goes from a place would stay, or a part of the one that comes would
// be missing. Between places that go all the way back, neither counts: a half that comes back was one before.
func (w wholeness) breaks(at terrain.BlockPos, going, coming []sim.Placement) bool {
	for _, part := range slices.Concat(going, coming) {
		home := w.cells[part.At.Cell(0)]
		if part.At == at || home == nil {
			continue
		}
		isThere := func(p sim.Placement) bool {
			return p.At == part.At && poses.Same(home.blockAfter(p.At.Local(0)), p.Block)
		}
		comes := slices.ContainsFunc(coming, func(p sim.Placement) bool { return p.At == part.At })
		broken := comes && !slices.ContainsFunc(coming, isThere) || !comes && isThere(part)
		if broken && (w.isShared(at) || w.isShared(part.At)) {
			return true
		}
	}
	return false
}

func (w wholeness) isShared(at terrain.BlockPos) bool {
	return w.cells[at.Cell(0)].shared.has(at.Local(0))
}
