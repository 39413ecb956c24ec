package sim

import (
	"errors"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Tx is a record being made. Whatever lasts is changed through one, so that it is saved with the rest of
// its command, or undone with it. Changes take effect at once, so check everything first.
type Tx struct {
	w      *World
	record Record
	// heeds is the name of the player who may not change others' areas through this Tx, if there is one.
	heeds string
	// usesDoor is set if all that the player does is to use a door, which an area may allow to everyone.
	usesDoor bool
	// passedOn is set if a mod is to answer the player's request.
	passedOn bool
	// origin is the block whose behaviour is running.
	origin terrain.BlockPos
	// edit is what a player can undo to take this record back, if anything.
	edit *edit
	// burying is set if what is spilled is the grave of the author.
	burying bool
	// now is the age that a delay counts from, and due that at which the running Tick was due.
	now, due protocol.Tick
	// hindrance is what has kept that behaviour from a place that it asked about.
	hindrance hindrance

	// What has been changed, and is to be written into the record at the end.
	kits      []*Entity
	blockData []*blockData
	tickPages []terrain.BlockPos
	// news is what mods are told once the record is made.
	news []mods.Happening
	// reacted is how many of the record's changes the blocks around them have reacted to.
	reacted int
}

// hindrance is a passing reason why a place cannot be changed.
type hindrance struct {
	unloaded bool
	cell     terrain.CellPos // the first one that was not loaded
	reserved bool
}

// begin starts the record that answers a player's request. With no player, it answers nobody.
func (w *World) begin(by *Entity, request protocol.RequestID) *Tx {
	tx := &Tx{w: w, record: Record{By: by, Request: request}, now: w.age}
	if by != nil {
		tx.heeds = by.Name
		tx.record.Author = by.Name
	}
	return tx
}

// beginNatural starts a record of what the world does by itself.
func (w *World) beginNatural(because cause) *Tx {
	return &Tx{w: w, record: Record{Natural: true, Author: because.author}, edit: because.edit, now: w.age}
}

// cause is whose deed has set nature going. What follows is theirs, in history and to undo.
type cause struct {
	author string
	edit   *edit
}

var noCause = cause{author: names.Nature}

func (tx *Tx) cause() cause { return cause{tx.record.Author, tx.edit} }

// Block returns the block at a place. One that is not loaded reads as air.
func (tx *Tx) Block(at terrain.BlockPos) terrain.Block {
	block, loaded := tx.w.block(at)
	if !loaded {
		tx.missed(at)
	}
	return block
}

// Loaded reports whether the world holds the block at a place.
func (tx *Tx) Loaded(at terrain.BlockPos) bool {
	_, loaded := tx.w.block(at)
	if !loaded {
		tx.missed(at)
	}
	return loaded
}

// Hindered reports whether the running Tick has asked about a place that is not loaded or is being filled. It then runs
// again.
func (tx *Tx) Hindered() bool { return tx.hindrance != hindrance{} }

func (tx *Tx) missed(at terrain.BlockPos) {
	if !tx.hindrance.unloaded && at.InWorld() {
		tx.hindrance.unloaded = true
		tx.hindrance.cell = at.Cell(0)
	}
}

// Replaceable reports whether another block may take the place of the one that is there.
func (tx *Tx) Replaceable(at terrain.BlockPos) bool { return tx.Block(at).Has(terrain.Replaceable) }

// Buries reports whether a block at a place would be inside a player.
func (tx *Tx) Buries(at terrain.BlockPos, block terrain.Block) bool { return tx.w.buries(at, block) }

// Luck returns a random number that depends only on a place and the tick.
func (tx *Tx) Luck(at terrain.BlockPos) uint64 { return tx.w.luckAt(at) }

// Parts returns the blocks that now make a whole with the one at a place, itself among them.
func (tx *Tx) Parts(at terrain.BlockPos) []Placement {
	parts := tx.w.behaviours.parts(at, tx.Block(at))
	return slices.DeleteFunc(parts, func(part Placement) bool { return tx.Block(part.At) != part.Block })
}

var (
	errOutside   = errors.New("that place is outside the world")
	errNotLoaded = errors.New(notLoaded)
	errReserved  = errors.New(beingFilled)
	errForeign   = errors.New("that place is in another area")
)

// Check returns why the block at a place may not be changed, or nil. Ask before each [Tx.Set].
func (tx *Tx) Check(at terrain.BlockPos) error {
	switch {
	case !at.InWorld():
		return errOutside
	case !tx.Loaded(at):
		return errNotLoaded
	case tx.w.isReserved(at):
		tx.hindrance.reserved = true
		return errReserved
	case tx.record.Natural && !tx.Passes(tx.origin, at):
		return errForeign
	case tx.heeds == "" || tx.usesDoor && tx.w.isOpenDoor(at):
		return nil
	}
	if reason := tx.w.trespass(tx.heeds, terrain.BoxOf(at, at)); reason != "" {
		return errors.New(reason)
	}
	return nil
}

// Set changes a block. The old one's scheduled tick goes with it, and so do its data, memos and timer unless only
// its state changes. The place must be loaded.
func (tx *Tx) Set(at terrain.BlockPos, block terrain.Block) {
	c := tx.w.cell(at.Cell(0))
	before := c.ground.Cell().At(at.Local(0))
	if before == block {
		return
	}
	table := &tx.w.behaviours
	key := table.dataKey(at, before)
	keepsData := key == table.dataKey(at, block)
	if key != "" && !keepsData {
		tx.SetData(at, nil) // it goes with the block, and comes back with it in an undo or a rollback
	}
	tx.dropMemos(at, before, block)
	c.owners++ // so that the change can be undone, and the cell is never loaded again without it
	c.ground.Set(at, block)
	tx.record.Changes = append(tx.record.Changes, terrain.Change{At: at, Before: before, After: block})
	if !keepsData {
		tx.w.knowEmpty(c, at, block)
	}
	tx.cancel(tx.w.schedule.Find(at))
	if block.Item() != before.Item() {
		tx.cancel(tx.w.schedule.FindTimer(at))
	}
	if table.hasRandomTick(block) {
		tx.w.listForRandomTicks(c)
	}
}

// Move takes the block at one place to another with its data and memos, and leaves air.
func (tx *Tx) Move(from, to terrain.BlockPos) {
	block, memos := tx.Block(from), tx.w.upkeep.memos.byPlace[from]
	var data []byte
	if tx.w.dataKey(from) != "" {
		data = tx.Data(from)
	}
	tx.Set(from, terrain.Air)
	tx.Set(to, block)
	if data != nil {
		tx.SetData(to, data)
	}
	for _, kept := range memos {
		tx.setMemo(kept.mod, to, kept.Memo)
	}
	// A rollback may be able to take back only one end of the move, and the player then answers for the difference.
	if tx.survival() && names.IsPlayer(strings.TrimPrefix(tx.record.Author, names.RollbackPrefix)) {
		tx.took(from, block.Item(), 1)
		tx.took(to, block.Item(), -1)
	}
}

// onUndo adds a step to what takes the record back if it cannot be saved. The last step runs first.
func (tx *Tx) onUndo(step func()) { tx.record.undo = append(tx.record.undo, step) }

// save adds a value to the record. A nil value deletes its key.
func (tx *Tx) save(key string, value []byte) {
	tx.record.Data = append(tx.record.Data, Datum{key, value})
}

// inventory returns a player's, to be changed.
func (tx *Tx) inventory(e *Entity) *game.Inventory { return &tx.possessions(e).Inventory }

// possessions returns a player's, to be changed. The rest of their kit is saved with them.
func (tx *Tx) possessions(e *Entity) *possessions {
	if !slices.Contains(tx.kits, e) {
		w, before := tx.w, e.Player.kit.possessions
		tx.kits = append(tx.kits, e)
		tx.onUndo(func() {
			e.Player.kit.possessions = before
			w.equip(e)
		})
	}
	return &e.Player.kit.possessions
}

func (tx *Tx) isEmpty() bool {
	return len(tx.record.Changes)+len(tx.record.Data)+len(tx.kits)+len(tx.blockData)+len(tx.tickPages) == 0
}

// finish lets blocks react to what has changed, and passes the record on to be saved. If nothing lasting
// has changed there is no record, and the request is answered at once.
func (tx *Tx) finish() {
	w, r := tx.w, &tx.record
	if tx.isEmpty() {
		if r.By != nil && !tx.passedOn {
			w.emit(Event{Kind: Done, Entity: r.By, Request: r.Request})
		}
		return
	}
	tx.react()
	for _, e := range tx.kits {
		tx.save(KitKey(e.Name), w.equip(e))
	}
	for _, data := range tx.blockData {
		tx.save(data.key, data.value)
		tx.trailOf(data).After = trail.Digest(data.value)
		w.showToViewers(data)
	}
	tx.saveTicks()
	if tx.passedOn {
		r.By = nil
	}
	w.enter(r, digest.Of(r.Changes))
	if tx.edit != nil {
		tx.edit.extend(r)
	}
	for i := range r.Changes {
		w.emit(Event{Kind: Changed, Change: &r.Changes[i], Revision: w.revision})
	}
	for _, news := range tx.news {
		w.mods.After(news)
	}
}

// refuse ends a Tx whose request a behaviour has refused, and returns the reason. What other behaviours
// had done by then is still saved, so that the disk and the world agree.
func (tx *Tx) refuse(err error) string {
	tx.record.By = nil
	tx.finish()
	return err.Error()
}

// took notes in the trail that the author got some items for the block at a place. A negative count is what
// it cost them.
func (tx *Tx) took(at terrain.BlockPos, item string, count int) {
	tx.record.Trail = append(tx.record.Trail, trail.Entry{At: at, Taken: trail.Items{{Item: item, Count: count}}})
}
