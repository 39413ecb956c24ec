package sim

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/features"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Catalogue returns the world's blocks, items and recipes, with those of its mods. It never changes.
func (w *World) Catalogue() *game.Catalogue { return w.catalogue }

// ModCommands returns the commands that mods have added. They never change.
func (w *World) ModCommands() []mods.Command { return w.mods.Commands() }

// ModStatuses returns how each mod is doing.
func (w *World) ModStatuses() []mods.Status { return w.mods.Statuses() }

// ModFlaws returns all that is known to be wrong with the mods.
func (w *World) ModFlaws() []string { return w.mods.Flaws() }

// Features returns the ores, plants and structures that the mods declare. The simulation makes no use of them, as its
// cells come to it as commands.
func (w *World) Features() []features.Feature { return w.mods.Features() }

// ModsIdle reports whether the mods have done all that they have been told of.
func (w *World) ModsIdle() bool { return w.mods.Idle() }

// adoptMods makes the tables of the built-in content and of what the mods have declared.
func (w *World) adoptMods() {
	w.catalogue = w.mods.Catalogue()
	w.adoptBehaviours()
	w.adoptSpecies()
	w.adoptDisplay()
}

// tendMods passes on the mods' news after each command, and asks for a turn if one has work.
func (w *World) tendMods() {
	w.followUp()
	if !w.modDue {
		if due, ok := w.mods.Next(); ok {
			w.modDue = true
			w.emit(Event{Kind: ModDue, Due: due})
		}
	}
	reports := w.mods.Reports()
	for i := range reports {
		w.emit(Event{Kind: Reported, Report: &reports[i]})
	}
}

// ModTurn answers a [ModDue] event.
type ModTurn struct{ Mod int }

func (c ModTurn) apply(w *World) {
	w.modDue = false
	w.mods.Turn(c.Mod)
}

// ModCommand is one of a mod's commands, typed by a player or, with no name, at the console. Unless it
// is refused, a [Reported] event will have its ticket.
type ModCommand struct {
	Ticket       uint64
	Player, Name string
	Words        []string
}

func (c ModCommand) apply(w *World) {
	if w.paused {
		w.refuse(nil, 0, PausedReason)
	} else {
		w.mods.Obey(c.Ticket, c.Player, c.Name, c.Words)
	}
}

// ModGiveUp has the [ModCommand] with a ticket refused, if it has had no answer yet.
type ModGiveUp struct{ Ticket uint64 }

func (c ModGiveUp) apply(w *World) { w.mods.GiveUp(c.Ticket) }

// modded is the world as mods see it.
type modded World

func (m *modded) Paused() bool                                    { return m.paused }
func (m *modded) Block(at terrain.BlockPos) (terrain.Block, bool) { return (*World)(m).block(at) }
func (m *modded) Hold(pos terrain.CellPos)                        { (*World)(m).hold(pos) }
func (m *modded) Release(pos terrain.CellPos)                     { (*World)(m).release(pos) }

func (m *modded) Player(id protocol.EntityID) (protocol.Vec, protocol.Privileges) {
	e := (*World)(m).entity(id)
	return e.Body.Pos, e.Player.Privileges
}

func (m *modded) Count(id protocol.EntityID, item string) int {
	return game.Count((*World)(m).entity(id).Player.kit.Inventory[:], item)
}

func (m *modded) Onlookers(pos terrain.CellPos) int { return m.attended[regionOf(pos.Origin())] }

func (m *modded) Admits(effects *mods.Effects) bool {
	w := (*World)(m)
	isReserved := func(p mods.Placement) bool { return w.isReserved(p.At) }
	slowed := len(effects.Blocks) > 0 && !w.slowing.mods.left(w.tick)
	if w.mods.AwaitsBulk(effects) {
		return false
	}
	reserved := slices.ContainsFunc(effects.Blocks, isReserved) || w.holdsUpkeep(effects.Upkeep)
	return w.backlog() == "" && !slowed && !reserved
}

func (m *modded) Do(effects *mods.Effects) int {
	w := (*World)(m)
	tx := w.begin(nil, 0)
	tx.record.Author = effects.Author
	tx.onUndo(effects.Undo)
	blocks := make([]Placement, len(effects.Blocks))
	for i, p := range effects.Blocks {
		blocks[i] = Placement{p.At, p.Block}
	}
	w.fit(blocks)
	for _, p := range blocks {
		tx.Set(p.At, p.Block)
		tx.noteBuilt(p.At)
	}
	tx.keepBlocks(effects.Upkeep)
	tx.orderCreatures(effects.Creatures)
	for _, datum := range effects.Data {
		tx.save(datum.Key, datum.Value)
	}
	for _, gift := range effects.Gifts {
		tx.transfer(w.entity(gift.Player), gift.Item, gift.Count)
	}
	tx.orderPlayers(effects.Players)
	tx.finish()
	for _, move := range effects.Moves {
		if w.Border().Excludes(move.To.Block()) {
			w.tell(w.entity(move.Player), "you cannot be taken there: "+beyondBorder)
			continue
		}
		Teleport{move.Player, move.To}.apply(w)
	}
	for _, message := range effects.Messages {
		if to := w.entity(message.Player); to != nil || message.Player == 0 {
			w.emit(Event{Kind: Quoted, Entity: to, Text: message.Text})
		}
	}
	w.mods.ApplyForms(effects.Forms)
	w.orderDisplay(effects.Display)
	w.orderBulk(effects.Bulk)
	return len(tx.record.Changes)
}
