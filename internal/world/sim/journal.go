package sim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// journal is a player's own places, and the names of the lessons that they have done. Its lists are replaced, and
// never changed.
type journal struct {
	Home *home    `json:"home,omitempty"`
	Pins []pin    `json:"pins,omitempty"`
	Done []string `json:"done,omitempty"`
}

type pin struct {
	Name string           `json:"name"`
	At   terrain.BlockPos `json:"at"`
}

// JournalKey is the key of the [Datum] that holds a player's bed, pins and lessons.
func JournalKey(name string) string { return "journal/" + names.Account(name) }

// openJournal gives a player who is joining their saved journal. One who has none, or a damaged one, is taken to have
// made whatever they carry.
func (w *World) openJournal(e *Entity, saved []byte) {
	p := e.Player
	if saved != nil && json.Unmarshal(saved, &p.journal) == nil {
		p.journal.Pins = p.journal.Pins[:min(len(p.journal.Pins), protocol.MaxPins)]
		return
	}
	p.journal = journal{}
	for _, stack := range p.kit.Inventory {
		if stack.Count > 0 && p.survival() {
			p.journal.Done = w.lessonsAfter(p.journal.Done, "make "+stack.Item)
		}
	}
	if len(p.journal.Done) > 0 {
		tx := w.begin(nil, 0)
		tx.write(e, p.journal)
		tx.finish()
	}
}

// write replaces a player's journal.
func (tx *Tx) write(e *Entity, j journal) {
	w, before := tx.w, e.Player.journal
	e.Player.journal = j
	tx.save(JournalKey(e.Name), mustJSON(j))
	w.emit(Event{Kind: JournalChanged, Entity: e})
	tx.onUndo(func() {
		e.Player.journal = before
		w.emit(Event{Kind: JournalChanged, Entity: e})
	})
}

// refreshJournal tells a player of their journal again if it is stale: once a tick, however many piles moved.
func (w *World) refreshJournal(e *Entity) {
	if e.Player.journalIsStale {
		e.Player.journalIsStale = false
		w.emit(Event{Kind: JournalChanged, Entity: e})
	}
}

// Journal returns what a player is told of theirs.
func (w *World) Journal(e *Entity) protocol.Journal {
	own := &e.Player.journal
	told := protocol.Journal{Spawn: w.spawn.At.Block(), Graves: w.gravesOf(e), Guide: w.guideOf(e)}
	if own.Home != nil {
		told.HasBed, told.Bed = true, own.Home.Bed
	}
	for _, pin := range own.Pins {
		told.Pins = append(told.Pins, protocol.Place(pin))
	}
	return told
}

// pinsBut returns a copy of the pins without the one that has a name, in any letter case.
func (j *journal) pinsBut(name string) []pin {
	named := func(p pin) bool { return strings.EqualFold(p.Name, name) }
	return slices.DeleteFunc(slices.Clone(j.Pins), named)
}

func pinName(typed string) string { return strings.TrimSpace(names.Printable(typed)) }

func (w *World) pin(e *Entity, c Act) string {
	j, name := e.Player.journal, pinName(c.Item)
	j.Pins = append(j.pinsBut(name), pin{name, c.At})
	switch {
	case name == "" || utf8.RuneCountInString(name) > protocol.MaxPinName:
		return fmt.Sprintf("a pin needs a name, of up to %d characters", protocol.MaxPinName)
	case !c.At.InWorld():
		return w.unusable(c.At)
	case len(j.Pins) > protocol.MaxPins:
		return fmt.Sprintf("a map takes %d pins; remove one", protocol.MaxPins)
	}
	tx := w.begin(e, c.ID)
	tx.write(e, j)
	tx.Achieve(e, "pin")
	tx.finish()
	return ""
}

func (w *World) unpin(e *Entity, c Act) string {
	j := e.Player.journal
	j.Pins = j.pinsBut(pinName(c.Item))
	if len(j.Pins) == len(e.Player.journal.Pins) {
		return fmt.Sprintf("you have no pin called %.40q", c.Item)
	}
	tx := w.begin(e, c.ID)
	tx.write(e, j)
	tx.finish()
	return ""
}
