package mods

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// What adding or removing a box costs, and for each square of the grid that it is listed in.
const boxCost, squareCost = 40, 10

func boxFunctions() []function {
	return []function{
		{
			name: "add_box", takes: aBox + ", options: Box", gives: "integer", run: (*mod).addBox,
			does: "Watches a box from now on, and gives its number. Boxes are not saved, and end at a `reload`. " +
				"A mod may have 8,192, with up to 64 over any square of 32 m. Up to 16 of them may cover more than " +
				"256 such squares, and the rest may cover 131,072 in all.",
		},
		{
			name: "remove_box", takes: "box: integer", run: (*mod).removeBox,
			does: "Removes one. Its `on_leave` is not called for those who are in it.",
		},
	}
}

var boxRecord = &manual.Record{Name: "Box", Fields: []manual.Field{
	{
		Name: "on_enter", Type: "fun(player: string, box: integer)",
		Means: "is called when a tick finds a player's feet in it, however they came there",
	},
	{
		Name: "on_leave", Type: "fun(player: string, box: integer)",
		Means: "is called when they are no longer in it, or have left the game",
	},
	{
		Name: "sealed", Type: "boolean",
		Means: "keeps out the water, lava, sand, trees and switches that are outside it, and no player can `claim` it",
	},
}}

// watchedBox is one that a mod has added.
type watchedBox struct {
	terrain.Box
	number           int
	onEnter, onLeave *lua.Function
	sealed, removed  bool
}

func byNumber(b *watchedBox, number int) int { return cmp.Compare(b.number, number) }

// boxSet is one mod's boxes, and who is in them.
type boxSet struct {
	mod        *mod
	all        []*watchedBox // by number
	grid       boxGrid
	lastNumber int
	sealed     int // how many are
	visitors   map[protocol.EntityID]visitor
	found      []*watchedBox // scratch space
}

// visitor is a player who is in some boxes.
type visitor struct {
	name  string
	boxes []*watchedBox // by number
}

// boxSet returns the mod's, or nil if it has never had a box.
func (m *mod) boxSet() *boxSet {
	for _, set := range m.set.regions.boxes {
		if set.mod == m {
			return set
		}
	}
	return nil
}

func (s *boxSet) add(b *watchedBox) {
	i, _ := slices.BinarySearchFunc(s.all, b.number, byNumber)
	s.all = slices.Insert(s.all, i, b)
	s.grid.add(b)
	b.removed = false
	if b.sealed {
		s.sealed++
	}
}

func (s *boxSet) remove(b *watchedBox) {
	i, found := slices.BinarySearchFunc(s.all, b.number, byNumber)
	if !found {
		return
	}
	s.all = slices.Delete(s.all, i, i+1)
	s.grid.remove(b)
	b.removed = true
	if b.sealed {
		s.sealed--
	}
}

func (s *boxSet) cost(b *watchedBox) int { return boxCost + len(s.all)/64 + squareCost*listings(b.Box) }

func (m *mod) addBox(a lua.Args) int {
	b, f := &watchedBox{Box: m.boxAt(a, 1)}, m.fields(a.Table(7), boxRecord)
	b.onEnter, b.onLeave, b.sealed = f.function("on_enter"), f.function("on_leave"), f.flag("sealed")
	set := m.boxSet()
	if set == nil {
		set = &boxSet{mod: m, visitors: map[protocol.EntityID]visitor{}}
		m.set.regions.boxes = append(m.set.regions.boxes, set)
	}
	m.box.Charge(set.cost(b))
	if len(set.all) >= maxBoxes {
		m.box.Fail("a mod may have at most %d boxes; remove some", maxBoxes)
	}
	m.check(set.grid.checkRoom(b.Box))
	set.lastNumber++
	b.number = set.lastNumber
	set.add(b)
	m.effects.onRevert(func() { set.remove(b) })
	return a.Return(lua.Number(b.number))
}

func (m *mod) removeBox(a lua.Args) int {
	number, set := a.Integer(1, 0), m.boxSet()
	if set == nil {
		return 0
	}
	if i, found := slices.BinarySearchFunc(set.all, number, byNumber); found {
		b := set.all[i]
		m.box.Charge(set.cost(b))
		set.remove(b)
		m.effects.onRevert(func() { set.add(b) })
	}
	return 0
}

// Locate tells the mods where a player's feet are, once a tick. A mod with many calls waiting hears of it later.
func (s *Set) Locate(id protocol.EntityID, name string, feet terrain.BlockPos) {
	for _, set := range s.regions.boxes {
		if set.mod.box != nil && !s.retired && len(set.mod.jobs) < maxIdleNews {
			set.found = set.grid.appendHolding(set.found[:0], feet)
			set.move(id, visitor{name, set.found})
		}
	}
}

func (s *Set) leaveBoxes(id protocol.EntityID) {
	for _, set := range s.regions.boxes {
		set.move(id, visitor{name: set.visitors[id].name})
	}
}

// move notes the boxes that a player is in now, and queues the calls for those that they have left and entered.
func (s *boxSet) move(id protocol.EntityID, now visitor) {
	before := s.visitors[id].boxes
	if slices.Equal(before, now.boxes) {
		return
	}
	for _, b := range before {
		if _, stays := slices.BinarySearchFunc(now.boxes, b.number, byNumber); !stays && !b.removed {
			s.tell(b.onLeave, now.name, b)
		}
	}
	for _, b := range now.boxes {
		if _, was := slices.BinarySearchFunc(before, b.number, byNumber); !was {
			s.tell(b.onEnter, now.name, b)
		}
	}
	if len(now.boxes) == 0 {
		delete(s.visitors, id)
	} else {
		s.visitors[id] = visitor{now.name, append(before[:0], now.boxes...)}
	}
}

func (s *boxSet) tell(run *lua.Function, player string, b *watchedBox) {
	if run != nil {
		args := func() []lua.Value { return []lua.Value{lua.String(player), lua.Number(b.number)} }
		s.mod.enqueue(job{run: run, args: args, provoked: true})
	}
}

// Seals reports whether a sealed box holds one place, and not another from which nature would come there.
func (s *Set) Seals(from, to terrain.BlockPos) bool {
	keepsOut := func(b *watchedBox) bool { return b.sealed && b.Contains(to) && !b.Contains(from) }
	for _, set := range s.regions.boxes {
		if set.sealed > 0 && set.grid.anyNear(to, keepsOut) {
			return true
		}
	}
	return false
}

// SealerOf returns the name of a mod that has sealed some part of a box, or nothing.
func (s *Set) SealerOf(box terrain.Box) string {
	sealsPart := func(b *watchedBox) bool { return b.sealed && overlaps(b.Box, box) }
	for _, set := range s.regions.boxes {
		if set.sealed > 0 && slices.ContainsFunc(set.all, sealsPart) {
			return set.mod.source.Name
		}
	}
	return ""
}
