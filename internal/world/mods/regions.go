package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

// regionState is the mods' boxes, and their bulk edits.
type regionState struct {
	// boxes has an entry for each mod that has added one, in the order that they first did.
	boxes []*boxSet
	bulk  bulkQueue
}

// RegionWorld is what boxes and areas need of the simulation.
type RegionWorld interface {
	// Cell returns one of level 0 to read, or nil if it has not arrived.
	Cell(terrain.CellPos) *terrain.Cell
	// AreasAt returns those that hold a place, starting with the one that decides there.
	AreasAt(terrain.BlockPos) []Area
	// AreaWork returns how many areas a search of a box looks at, and how many of them touch it.
	AreaWork(terrain.Box) (scanned, touching int)
	// Forbids returns why a player, who may be offline, may not build in all of a box, or nothing.
	Forbids(player string, box terrain.Box) string
}

func regionAPI() subject {
	return subject{
		title:     "Boxes and areas",
		text:      "A box is given by any two opposite corners, and holds both.\n\n" + bulkText,
		functions: slices.Concat(findFunctions(), bulkFunctions(), boxFunctions(), areaFunctions()),
		records:   []*manual.Record{foundRecord, fillRecord, copyRecord, boxRecord, areaRecord},
		left:      (*Set).leaveBoxes,
		stopped:   (*mod).dropRegionCallbacks,
		held:      (*mod).heldByRegions,
	}
}

// boxAt reads two corners from an argument on.
func (m *mod) boxAt(a lua.Args, first int) terrain.Box {
	return terrain.BoxOf(m.place(a, first).Block(), m.place(a, first+3).Block())
}

// eachRegionCallback visits every place where a function of the mod's is kept for a box or a bulk edit.
func (m *mod) eachRegionCallback(visit func(**lua.Function)) {
	if set := m.boxSet(); set != nil {
		for _, b := range set.all {
			visit(&b.onEnter)
			visit(&b.onLeave)
		}
	}
	for _, work := range m.set.regions.bulk.all() {
		if work.mod == m {
			visit(&work.done)
		}
	}
}

// dropRegionCallbacks leaves the rest of a stopped mod's boxes, so that those that were sealed stay so.
func (m *mod) dropRegionCallbacks() { m.eachRegionCallback(func(f **lua.Function) { *f = nil }) }

func (m *mod) heldByRegions() (values []lua.Value) {
	m.eachRegionCallback(func(f **lua.Function) {
		if *f != nil {
			values = append(values, *f)
		}
	})
	return values
}

// overlaps reports whether two boxes share a block.
func overlaps(a, b terrain.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y &&
		a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}
