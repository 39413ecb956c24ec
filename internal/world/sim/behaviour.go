package sim

import (
	"cmp"
	"fmt"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Behaviour is one thing that a block does. Every field is optional. A block takes behaviours by naming
// them in its row of terrain's table, and their hooks run in that order.
type Behaviour struct {
	// Parts returns every block of the thing that one block belongs to, such as both halves of a door.
	// They are placed together, with the first where the player aimed, and are dug together.
	Parts func(at terrain.BlockPos, block terrain.Block) []Placement
	// Support returns the places that hold the block up. When the last of the blocks there goes, this one breaks.
	Support func(at terrain.BlockPos, block terrain.Block) []terrain.BlockPos
	// Data gives the block a value of its own, which is saved under the key Data/X,Y,Z. The engine reads
	// it from the disk before it calls Use, Dug, Tick or RandomTick.
	Data string
	// Traced has the world note who puts the block anywhere, so that [Tx.IsWild] is exact for it.
	Traced bool

	// Placed runs when a player or setblock has put the block there. A fill, an import and a mod do not
	// run it, so what they build stays as it was built.
	Placed func(tx *Tx, at terrain.BlockPos)
	// MayLay and MayDig return why a player may not place it or dig it by hand, or nil. Nothing has changed yet.
	MayLay func(by *Entity) error
	MayDig func(by *Entity, at terrain.BlockPos) error
	// Guarded keeps tools, and blocks that are placed, from replacing it without asking MayDig.
	Guarded bool
	// Laid runs after Placed, if a player has placed the block by hand.
	Laid func(tx *Tx, at terrain.BlockPos)
	// Uncovered runs when a player has dug a solid block off its top.
	Uncovered func(tx *Tx, at terrain.BlockPos)
	// Came and Went run when the block has come to a place or left it, by any means but a bulk edit. A change from one
	// state to another is neither.
	Came, Went func(tx *Tx, at terrain.BlockPos)
	// Fertilised runs when a player puts bone meal on it. It refuses as Use does.
	Fertilised func(tx *Tx, at terrain.BlockPos) error
	// Use runs for a player's right click. To refuse, it returns an error before it changes anything.
	Use func(tx *Tx, at terrain.BlockPos) error
	// Public lets anyone use it, even in another's area, and PublicSlots does the same for its slots.
	Public, PublicSlots bool
	// Slots, for a block whose data is slots, is how many it has. With zero, it has as many as a chest.
	Slots int
	// OwnSlots is how many of the last of those have a purpose, so that a rollback puts back only what each held.
	OwnSlots int
	// Takes reports whether an item belongs in a slot. With none, any does.
	Takes func(catalogue *game.Catalogue, slot int, item string) bool
	// MayPut and MayTake return why one player may not put an item in a slot, or take it out, or nil.
	MayPut, MayTake slotRule
	// Makes reports whether a player who takes from a slot has made that item, and not found it.
	Makes func(slot int) bool
	// Stocked runs when a player or a mod has changed the slots.
	Stocked func(tx *Tx, at terrain.BlockPos)
	// CraftTicks is how long a recipe takes that has the block as its station.
	CraftTicks protocol.Tick
	// Stepped runs in each tick that a player stands in the block or on it, whoever's area that is in.
	Stepped func(by *Entity, at terrain.BlockPos)
	// Trodden runs in each tick that a player or a creature stands in the block, if they may use a door there.
	Trodden func(tx *Tx, at terrain.BlockPos)
	// Door says that Use or Trodden only lets players through, so an area may allow it to everyone.
	Door bool
	// Dug runs just before the block is dug, or breaks for want of support. It refuses as Use does.
	Dug func(tx *Tx, at terrain.BlockPos) error
	// NeighbourChanged runs when the block itself, or one of the six beside it, has changed.
	NeighbourChanged func(tx *Tx, at terrain.BlockPos)
	// Tick runs when the delay of a [Tx.Schedule] has passed, and a player is within a few hundred metres.
	// If it asks about a place that is not loaded or is being filled, it runs again once that is over.
	Tick func(tx *Tx, at terrain.BlockPos)
	// Ring runs when the block's timer has run out. The timer outlasts a change of state.
	Ring func(at terrain.BlockPos, alarm mods.Alarm)
	// RestoredDelay, unless it is zero, schedules Tick for a block that a rollback has brought back.
	RestoredDelay protocol.Tick
	// Approached runs about once a second while a player in survival, who may edit there, is within a few blocks. It
	// is for blocks that are rare.
	Approached func(tx *Tx, at terrain.BlockPos)
	// RandomTick runs about once a minute while a player is near.
	RandomTick func(tx *Tx, at terrain.BlockPos)
}

// slotRule is asked about a slot, which counts from 0.
type slotRule = func(by *Entity, at terrain.BlockPos, slot int, item string) error

// Placement is a block at a place.
type Placement struct {
	At    terrain.BlockPos
	Block terrain.Block
}

// behaviourTable gives the behaviours of each block, by its number.
type behaviourTable struct {
	byBlock [][]*Behaviour
	// These are set if any block has a RandomTick, and if any has a Stepped hook.
	ticksRandomly, awaitsSteps bool
}

// newBehaviourTable looks up the names in every block's row, and puts what mods have added after them. A row that its
// behaviours contradict is a programmer's mistake, so it panics.
func newBehaviourTable(byName map[string]*Behaviour, added map[terrain.Block]*Behaviour) (t behaviourTable) {
	byBlock := make([][]*Behaviour, terrain.BlockCount())
	for number := range byBlock {
		block := terrain.Block(number)
		for _, name := range block.Info().Behaviours {
			behaviour := byName[name]
			if behaviour == nil {
				panic(fmt.Sprintf("the block %v has the behaviour %q, which no file defines", block, name))
			}
			if behaviour.Use != nil && !block.Has(terrain.Usable) {
				panic(fmt.Sprintf("the block %v can be used, so its row needs the Usable trait", block))
			}
			byBlock[number] = append(byBlock[number], behaviour)
		}
		if behaviour := added[block]; behaviour != nil {
			byBlock[number] = append(byBlock[number], behaviour)
		}
		if block.Info().Unknown {
			byBlock[number] = absent()
		}
		for _, behaviour := range byBlock[number] {
			t.ticksRandomly = t.ticksRandomly || behaviour.RandomTick != nil
			t.awaitsSteps = t.awaitsSteps || behaviour.Stepped != nil
		}
	}
	t.byBlock = byBlock
	return t
}

// of returns a block's behaviours.
func (t *behaviourTable) of(block terrain.Block) []*Behaviour {
	switch {
	case int(block) < len(t.byBlock):
		return t.byBlock[block]
	case block.Info().Unknown: // it has joined the block table since
		return absent()
	}
	return nil
}

// has reports whether any of a block's behaviours passes a test.
func (t *behaviourTable) has(block terrain.Block, test func(*Behaviour) bool) bool {
	return slices.ContainsFunc(t.of(block), test)
}

func isPublic(b *Behaviour) bool       { return b.Public }
func hasPublicSlots(b *Behaviour) bool { return b.PublicSlots }
func isGuarded(b *Behaviour) bool      { return b.Guarded }

// slotsOf returns the behaviour that gives a block its slots, or nil.
func (t *behaviourTable) slotsOf(block terrain.Block) *Behaviour {
	for _, behaviour := range t.of(block) {
		if behaviour.Data == contents.ChestKind {
			return behaviour
		}
	}
	return nil
}

func (t *behaviourTable) slotCount(block terrain.Block) int {
	if behaviour := t.slotsOf(block); behaviour != nil {
		return cmp.Or(behaviour.Slots, game.ChestSlots)
	}
	return 0
}

// craftTicks returns how long a recipe takes at a station.
func (t *behaviourTable) craftTicks(station terrain.Block) (ticks protocol.Tick) {
	for _, behaviour := range t.of(station) {
		ticks = max(ticks, behaviour.CraftTicks)
	}
	return ticks
}

// parts returns the blocks that make a whole with one.
func (t *behaviourTable) parts(at terrain.BlockPos, block terrain.Block) []Placement {
	for _, behaviour := range t.of(block) {
		if behaviour.Parts != nil {
			return behaviour.Parts(at, block)
		}
	}
	return []Placement{{at, block}}
}

// Parts returns the blocks that make a whole with one. Any goroutine may call it.
func (w *World) Parts(at terrain.BlockPos, block terrain.Block) []Placement {
	return w.behaviours.parts(at, block)
}

// RestoredDelay returns how long after a rollback brings a block back it ticks, or zero. Any goroutine may call it.
func (w *World) RestoredDelay(block terrain.Block) (delay protocol.Tick) {
	for _, behaviour := range w.behaviours.of(block) {
		delay = cmp.Or(delay, behaviour.RestoredDelay)
	}
	return delay
}

// lostSupports returns the places that should hold up the block at one, if none of them does.
func (t *behaviourTable) lostSupports(at terrain.BlockPos, blocks poses.Blocks) []terrain.BlockPos {
	block, _ := blocks(at)
	holds := func(place terrain.BlockPos) bool {
		other, known := blocks(place)
		return !known || !other.Has(terrain.Replaceable) || poses.Alike(other, block)
	}
	for _, behaviour := range t.of(block) {
		if behaviour.Support == nil {
			continue
		}
		if places := behaviour.Support(at, block); !slices.ContainsFunc(places, holds) {
			return places
		}
	}
	return nil
}

// falls reports whether the block at a place is left with no support, now that the block at another has gone.
func (t *behaviourTable) falls(at, gone terrain.BlockPos, blocks poses.Blocks) bool {
	return slices.Contains(t.lostSupports(at, blocks), gone)
}

// dataKey returns the key of a block's own data, or nothing if it has none.
func (t *behaviourTable) dataKey(at terrain.BlockPos, block terrain.Block) string {
	for _, behaviour := range t.of(block) {
		if behaviour.Data != "" {
			return behaviour.Data + "/" + at.String()
		}
	}
	return ""
}

// isDoor reports whether using a block does nothing but let players through.
func (t *behaviourTable) isDoor(block terrain.Block) bool {
	doesMore := func(b *Behaviour) bool { return b.Use != nil && !b.Door }
	letsThrough := func(b *Behaviour) bool { return b.Door }
	return slices.ContainsFunc(t.of(block), letsThrough) && !slices.ContainsFunc(t.of(block), doesMore)
}

func (t *behaviourTable) hasRandomTick(block terrain.Block) bool {
	return slices.ContainsFunc(t.of(block), func(b *Behaviour) bool { return b.RandomTick != nil })
}

func (t *behaviourTable) isTraced(block terrain.Block) bool {
	return slices.ContainsFunc(t.of(block), func(b *Behaviour) bool { return b.Traced })
}

// hook is a field of [Behaviour] that cannot refuse.
type hook = func(tx *Tx, at terrain.BlockPos)

func placedHook(b *Behaviour) hook    { return b.Placed }
func laidHook(b *Behaviour) hook      { return b.Laid }
func uncoveredHook(b *Behaviour) hook { return b.Uncovered }
func stockedHook(b *Behaviour) hook   { return b.Stocked }
func cameHook(b *Behaviour) hook      { return b.Came }
func wentHook(b *Behaviour) hook      { return b.Went }

// runHooks runs one hook of each of a block's behaviours that has it.
func (tx *Tx) runHooks(which func(*Behaviour) hook, at terrain.BlockPos, block terrain.Block) {
	for _, behaviour := range tx.w.behaviours.of(block) {
		if run := which(behaviour); run != nil {
			run(tx, at)
		}
	}
}

// placed notes that the block at a place is a builder's, and runs its Placed hooks.
func (tx *Tx) placed(at terrain.BlockPos) {
	tx.noteBuilt(at)
	tx.runHooks(placedHook, at, tx.Block(at))
}

// Fertilise runs the Fertilised hook of the block at a place. It returns [ErrNoUse] if that has none.
func (tx *Tx) Fertilise(at terrain.BlockPos) error {
	for _, behaviour := range tx.w.behaviours.of(tx.Block(at)) {
		if behaviour.Fertilised != nil {
			return behaviour.Fertilised(tx, at)
		}
	}
	return ErrNoUse
}

// operate runs the Use hooks of the block that a player has clicked on.
func (w *World) operate(e *Entity, c Act) string { return w.inTurn(e, c, w.useBlock) }

func (w *World) useBlock(e *Entity, c Act) string {
	block, _ := w.block(c.At)
	reason, usesDoor, public := w.untouchable(e, c.At), w.isOpenDoor(c.At), w.behaviours.has(block, isPublic)
	if usesDoor || public {
		reason = cmp.Or(w.halted(e), w.unreachable(e, c.At))
	}
	if reason != "" {
		return reason
	}
	if !block.Has(terrain.Usable) {
		return "there is nothing to use there"
	}
	if w.lacksData(c.At) {
		w.fetchData(Supply{At: c.At, By: e.ID, Request: c.ID, Then: c})
		return ""
	}
	news := w.blockNews(mods.Use, e, c.At)
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	tx := w.begin(e, c.ID)
	tx.usesDoor = usesDoor
	if public {
		tx.heeds = ""
	}
	for _, behaviour := range w.behaviours.of(block) {
		if behaviour.Use == nil {
			continue
		}
		if err := behaviour.Use(tx, c.At); err != nil {
			return tx.refuse(err)
		}
	}
	if len(tx.record.Changes) > 0 || tx.passedOn {
		e.swung = w.tick + gestureTicks
	}
	tx.finish()
	w.mods.After(news)
	return ""
}
