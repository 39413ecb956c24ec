package mods

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxUpkeep is how many orders for blocks one call may give.
const maxUpkeep = 512

// What hooks cost, in instructions.
const (
	callbackCost = 100
	// memoCost is for a memo's row and its trail, and blockTimerCost for writing the page that a timer is on.
	memoCost, blockTimerCost = 100, 150
	// Slots are saved as JSON, so reading and writing them costs this much for each that is not empty.
	slotReadCost, slotWriteCost = 40, 200
)

// UpkeepKind says what a [BlockOrder] does.
type UpkeepKind uint8

// The kinds, each with the fields that it reads.
const (
	KeepMemo     UpkeepKind = iota // Mod keeps Memo At a place; with no Block, it belongs to whatever is there
	SetTimer                       // the timer At a place runs for Delay, or with none, stops
	EndTimer                       // the Alarm At a place has been heard, and perhaps Repeats
	MoveItems                      // the slots At a place are as [BlockOrder.Moved] says
	OpenSlots                      // Player is shown the slots At a place
	AnswerCaller                   // Caller is answered
)

// BlockOrder changes what is kept with a block. It is carried out after the call's blocks are set.
type BlockOrder struct {
	Kind    UpkeepKind
	At      terrain.BlockPos
	Mod     string
	Memo    contents.Memo
	Delay   protocol.Tick
	Alarm   Alarm
	Repeats bool
	Player  protocol.EntityID
	Caller  *Caller

	moves []slotMove
	// slots is how the call sees them, which is as the moves leave them.
	slots *game.Chest
	size  int
}

// orderIn returns the order of a kind for a place among some effects, or nil. Only memos are each mod's own.
func (m *mod) orderIn(e *Effects, kind UpkeepKind, at terrain.BlockPos) *BlockOrder {
	if m.effects != nil {
		m.box.Charge(len(e.Upkeep) / 16)
	}
	for i := range e.Upkeep {
		if o := &e.Upkeep[i]; o.At == at && o.Kind == kind && (kind != KeepMemo || o.Mod == m.savedName()) {
			return o
		}
	}
	return nil
}

// addOrder adds one to the effects of the call under way, and returns it.
func (m *mod) addOrder(order BlockOrder) *BlockOrder {
	e := m.effects
	m.limit(len(e.Upkeep), maxUpkeep, "changes of blocks' data, timers and slots")
	e.Upkeep = append(e.Upkeep, order)
	return &e.Upkeep[len(e.Upkeep)-1]
}

// blockAfter returns a block as some effects will leave it, if that is known.
func (m *mod) blockAfter(effects []*Effects, at terrain.BlockPos) (terrain.Block, bool) {
	for _, e := range slices.Backward(effects) {
		if i, ok := e.placed[at]; ok {
			return e.Blocks[i].Block, true
		}
	}
	if m.loading {
		return terrain.Air, false
	}
	return m.set.world.Block(at)
}

const changedMeanwhile = "a block changed between a call and its saving"

// requireBlock has the call's effects wait for a place's cell. Unless the call has set the block there, they are
// abandoned if it is no longer the one that the call saw.
func (m *mod) requireBlock(at terrain.BlockPos) {
	m.touch(at.Cell(0))
	seen, known := m.blockAfter(m.queued, at)
	if _, set := m.effects.placed[at]; known && !set {
		m.effects.require(func() string { return m.set.missing(at, seen.Item()) })
	}
}

// requireIfSet has the call's effects abandoned if they set the block at a place, and a block has gone from there.
func (m *mod) requireIfSet(at terrain.BlockPos, name string) {
	e := m.effects
	e.require(func() string {
		if _, set := e.placed[at]; !set {
			return ""
		}
		return m.set.missing(at, name)
	})
}

func (s *Set) missing(at terrain.BlockPos, name string) string {
	if block, _ := s.world.Block(at); block.Item() != name {
		return changedMeanwhile
	}
	return ""
}

// Alters reports whether a call that relies on the block at a place has changes for it that are yet to be applied.
// A player's deed there had better wait for them, or they would be abandoned.
func (s *Set) Alters(at terrain.BlockPos) bool {
	isThere := func(o BlockOrder) bool { return o.At == at }
	alters := func(e *Effects) bool {
		if len(e.conditions) == 0 || !slices.Contains(e.cells.cells, at.Cell(0)) {
			return false
		}
		_, set := e.placed[at]
		return set || slices.ContainsFunc(e.Upkeep, isThere)
	}
	return slices.ContainsFunc(s.mods, func(m *mod) bool { return slices.ContainsFunc(m.queued, alters) })
}
