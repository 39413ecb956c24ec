package mods

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/terrain"
)

const (
	// maxFoundBlocks is the most blocks that one search gives.
	maxFoundBlocks = 1024
	// scanCost is for each cell whose palette has a wanted block, and again for each eight blocks in that palette.
	scanCost = 100
	// foundCost is for each block that is found, besides its table.
	foundCost = 10
)

func findFunctions() []function {
	return []function{{
		name: "find_blocks", takes: aBox + ", blocks: string|string[], most?: integer", gives: "Found[]?, boolean?",
		run: (*mod).findBlocks,
		does: "Gives the blocks in a box that have one of some names, or are in a group such as `group:ore`, and " +
			"whether there are more. It gives at most `most`, which is 1,024 unless it is less, in no set order. The " +
			"box may touch 64 cells of 32³. It gives `nil` if any of them is not loaded; see `load`.",
	}}
}

var foundRecord = &manual.Record{Name: "Found", Fields: []manual.Field{
	{Name: "x", Type: "integer", Required: true, Means: "its place, from west to east"},
	{Name: "y", Type: "integer", Required: true, Means: "its height"},
	{Name: "z", Type: "integer", Required: true, Means: "its place, from north to south"},
	{Name: "block", Type: "string", Required: true, Means: "its name, as `get_block` gives it"},
}}

// search is a look for some blocks in a box.
type search struct {
	m      *mod
	box    terrain.Box
	wanted *blockSet
	most   int
	// changed is the places whose blocks the mod has set, and the world has yet to.
	changed map[terrain.BlockPos]bool
	// found may hold one more than the most, to show that there are more.
	found []Placement
}

func (m *mod) findBlocks(a lua.Args) int {
	s := search{m: m, box: m.boxAt(a, 1), wanted: m.blockSet("blocks", a.Get(7)), most: a.Integer(8, maxFoundBlocks)}
	switch {
	case s.most < 1 || s.most > maxFoundBlocks:
		a.Refuse(8, "one search gives from 1 to %d blocks", maxFoundBlocks)
	case s.box.CellCount() > maxCells:
		m.box.Fail("the box touches more than %d cells of 32³; search it in parts", maxCells)
	case m.loading:
		return a.Return(lua.Nil)
	}
	m.influence++
	m.box.Charge(lookupCost * int(s.box.CellCount()))
	for pos := range s.box.Cells() {
		if m.set.world.Cell(pos) == nil {
			return a.Return(lua.Nil)
		}
	}
	s.scanPending()
	for pos := range s.box.Cells() {
		s.scanCell(pos)
	}
	list := make([]lua.Value, min(len(s.found), s.most))
	for i, p := range s.found[:len(list)] {
		list[i] = m.box.Record(
			lua.Field{Name: "x", Value: lua.Number(p.At.X)}, lua.Field{Name: "y", Value: lua.Number(p.At.Y)},
			lua.Field{Name: "z", Value: lua.Number(p.At.Z)}, lua.Field{Name: "block", Value: m.blockName(p.Block)},
		)
	}
	return a.Return(m.box.List(list...), lua.Bool(s.isOver()))
}

func (s *search) isOver() bool { return len(s.found) > s.most }

func (s *search) add(p Placement) {
	s.m.box.Charge(foundCost)
	s.found = append(s.found, p)
}

func (s *search) scanPending() {
	s.changed = map[terrain.BlockPos]bool{}
	for _, e := range slices.Backward(s.m.pending()) {
		s.m.box.Charge(len(e.Blocks) / 4)
		for _, p := range slices.Backward(e.Blocks) {
			if !s.box.Contains(p.At) {
				continue
			}
			s.m.box.Charge(3)
			if !s.changed[p.At] && s.wanted.Has(p.Block) && !s.isOver() {
				s.add(p)
			}
			s.changed[p.At] = true
		}
	}
}

func (s *search) scanCell(pos terrain.CellPos) {
	if s.isOver() {
		return
	}
	cell := s.m.set.world.Cell(pos)
	palette := cell.Palette()
	s.m.box.Charge(len(palette) / 8)
	if !slices.ContainsFunc(palette, s.wanted.Has) {
		return
	}
	s.m.box.Charge(scanCost * (1 + len(palette)/8))
	var matches, inside terrain.Mask
	cell.Select(&matches, s.wanted.Has)
	s.box.Mask(&inside, pos)
	matches.And(&inside)
	origin := pos.Origin()
	for i, column := range &matches {
		for ; column != 0 && !s.isOver(); column &= column - 1 {
			x, y, z := i%terrain.CellSize, bits.TrailingZeros32(column), i/terrain.CellSize
			if at := origin.Offset(int32(x), int32(y), int32(z)); !s.changed[at] {
				s.add(Placement{at, cell.At(x, y, z)})
			}
		}
	}
}
