package sim

import (
	"math"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// ChangeMods is one step of ending the mods for a reload. Their turns go on in between.
type ChangeMods struct{ Step ModStep }

// ModStep is a method of [mods.Set].
type ModStep uint8

// The steps, in order. The last is only for a reload that has failed, and takes the place of [SwapMods].
const (
	DrainMods ModStep = iota
	RetireMods
	HaltMods
	ResumeMods
)

func (c ChangeMods) apply(w *World) {
	switch c.Step {
	case DrainMods:
		w.mods.Drain()
	case RetireMods:
		w.mods.Retire()
	case HaltMods:
		w.mods.Halt()
	case ResumeMods:
		w.mods.Resume(w.residents())
	}
}

// ModTime returns the ticks that mods have counted.
func (w *World) ModTime() protocol.Tick { return w.mods.Now() }

// ModsGreeting reports whether the mods have yet to hear of a player who stayed through a reload.
func (w *World) ModsGreeting() bool { return w.mods.Greeting() }

// Frozen returns a copy that a reload leaves as it is. It is only for the methods that any goroutine may call.
func (w *World) Frozen() *World { return new(*w) }

// SwapMods puts other mods in the place of those that have halted.
type SwapMods struct {
	Mods []mods.Source
	// Since is the [World.ModTime] at which they load.
	Since protocol.Tick
	trial *World // an empty world in which they have loaded, if that was done beforehand
}

// LoadMods does the slow part of a swap, and calls pause now and then. It returns the command to apply, and an empty
// world with those mods, which is only to be looked at. Any goroutine may call it on a [World.Frozen] world.
func (w *World) LoadMods(c SwapMods, pause func()) (loaded SwapMods, trial *World) {
	c.trial = New(Config{Mode: w.config.Mode}, w.content)
	c.trial.mods = mods.StartAt(c.Since, c.Mods, (*modded)(c.trial), pause)
	c.trial.adoptMods()
	return c, c.trial
}

// Refreshed returns a loaded command for the same mods and seeds with newer data, unless they must load again for that.
// It is slow too, and the command that it is called on is not to be used after it succeeds.
func (c SwapMods) Refreshed(sources []mods.Source) (_ SwapMods, ok bool) {
	c.Mods = sources
	return c, c.trial.mods.Refresh(sources)
}

func (c SwapMods) apply(w *World) {
	if c.trial == nil {
		c, _ = w.LoadMods(c, func() {})
	}
	before := w.catalogue
	c.trial.mods.TakeOver(w.mods, w.residents())
	w.mods, w.config.Mods = c.trial.mods, c.Mods
	for _, h := range w.hearings {
		h.inquiry = mods.Inquiry{Questions: h.inquiry.Questions}
	}
	w.adoptMods()
	cells := w.allCells()
	if added := w.catalogue.SpareBlocks(); !slices.Equal(added, before.SpareBlocks()) {
		w.redefineBlocks(cells, current.New(added))
	}
	for _, c := range cells {
		w.wakeCell(c) // some of its blocks may have random ticks now
	}
	w.renumberItems(before)
}

func (w *World) allCells() []*cell {
	const far = math.MaxInt32
	low, high := terrain.CellPos{X: -far, Y: -far, Z: -far}, terrain.CellPos{X: far, Y: far, Z: far}
	return w.cells.AppendInBox(make([]*cell, 0, w.cells.Len()), cellBox(low, high))
}

func (w *World) residents() (residents []mods.Resident) {
	for _, e := range w.entities {
		if e.Player != nil {
			residents = append(residents, mods.Resident{ID: e.ID, Name: e.Name})
		}
	}
	return residents
}

// redefineBlocks brings every block that the world holds up to date. That is no edit, as their names stay.
func (w *World) redefineBlocks(cells []*cell, blocks *current.Blocks) {
	for _, c := range cells {
		if c.ground == nil {
			continue
		}
		reshaped := c.redefine(blocks)
		if reshaped {
			w.reshaped = append(w.reshaped, c)
		}
	}
	for _, r := range w.unconfirmed {
		r.Changes = blocks.Changes(r.Changes)
	}
	for _, e := range w.entities {
		if e.Player != nil {
			e.Player.redefine(blocks)
		}
	}
}

// redefine reports whether any of the cell's blocks now stops a body in another way.
func (c *cell) redefine(blocks *current.Blocks) (reshaped bool) {
	if blocks.Outdates(c.wild.packed.Palette) {
		c.wild = wildBlocks{packed: blocks.Packed(c.wild.packed)}
	}
	held := c.ground.Cell()
	if !blocks.Outdates(held.Palette()) {
		return false
	}
	stopsOtherwise := func(b terrain.Block) bool {
		now := blocks.Block(b)
		return now != b && !movesAlike(b, now)
	}
	reshaped = slices.ContainsFunc(held.Palette(), stopsOtherwise)
	held.Replace(blocks.Block)
	return reshaped
}

// groundsPerSlice is few enough that input hardly waits for them.
const groundsPerSlice = 32

// remakeGrounds has movement follow the new shapes in a few more cells. All at once would keep input waiting.
func (w *World) remakeGrounds() {
	some := w.reshaped[:min(len(w.reshaped), groundsPerSlice)]
	for _, c := range some {
		if c.ground != nil {
			c.ground = move.NewGround(c.ground.Cell())
		}
	}
	clear(some)
	w.reshaped = w.reshaped[len(some):]
}

// movesAlike reports whether a [move.Ground] treats two blocks in the same way.
func movesAlike(a, b terrain.Block) bool {
	return a.Liquid() == b.Liquid() && a.Has(terrain.Climbable) == b.Has(terrain.Climbable) &&
		slices.Equal(a.Info().Collision, b.Info().Collision)
}

// redefine brings up to date the block that the player is digging, and what they can undo.
func (p *Player) redefine(blocks *current.Blocks) {
	if p.dig != nil {
		p.dig.block = blocks.Block(p.dig.block)
	}
	for _, e := range slices.Concat(p.past.done, p.past.undone) {
		e.changes = blocks.Changes(e.changes)
		if e.bulk != nil {
			reversal := *e.bulk
			reversal.Changes = blocks.Changes(reversal.Changes)
			e.bulk = &reversal
		}
	}
}

// renumberItems has entities show their items by the numbers of the world's new catalogue.
func (w *World) renumberItems(before *game.Catalogue) {
	if before == w.catalogue {
		return
	}
	for _, e := range w.entities {
		switch {
		case e.Player != nil:
			e.shows = protocol.Showing(w.catalogue.ItemNumber(e.Player.inHand()))
		case e.drop != nil:
			e.shows = protocol.Showing(w.catalogue.ItemNumber(e.drop.Item))
		}
	}
}
