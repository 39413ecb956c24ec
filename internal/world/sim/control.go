package sim

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
)

// Resume carries on from what is saved. It is a world's first command.
type Resume struct {
	Revision protocol.Revision
	// Digest is that of all the edits so far.
	Digest  uint64
	DayTick protocol.Tick
	Areas   []areas.Area
	// Data is all that is saved under [ResumedPrefixes].
	Data []Datum
}

// ResumedPrefixes starts the keys of the data that a world reads when it opens.
var ResumedPrefixes = []string{
	dropPrefix, ticksPrefix, marksPrefix, creaturePrefix, debtPrefix, trustPrefix, SpawnKey, contents.MemoPrefix,
}

func (c Resume) apply(w *World) {
	w.revision = c.Revision
	w.digest = c.Digest
	w.dayTick = c.DayTick % protocol.DayTicks
	for _, a := range c.Areas {
		w.resumeArea(a)
	}
	for _, saved := range c.Data {
		switch {
		case strings.HasPrefix(saved.Key, dropPrefix):
			w.resumeDrop(saved)
		case strings.HasPrefix(saved.Key, ticksPrefix):
			w.resumeTicks(saved)
		case strings.HasPrefix(saved.Key, marksPrefix):
			w.resumeMarks(saved)
		case strings.HasPrefix(saved.Key, creaturePrefix):
			w.resumeCreature(saved)
		case strings.HasPrefix(saved.Key, debtPrefix):
			w.resumeDebt(saved)
		case strings.HasPrefix(saved.Key, trustPrefix):
			w.resumeTrust(saved)
		case contents.IsMemoKey(saved.Key):
			w.upkeep.memos.read(saved)
		case saved.Key == SpawnKey:
			w.resumeSpawn(saved)
		}
	}
}

// PausedReason is why a player may not act while the world is paused.
const PausedReason = "the world is paused"

// Pause stops the world, or starts it again.
type Pause struct{ On bool }

func (c Pause) apply(w *World) {
	if w.paused != c.On {
		w.paused = c.On
		w.showAllData()
		w.retime()
	}
}

// SetRate sets how many ticks pass in a second.
type SetRate struct{ Hz int }

func (c SetRate) apply(w *World) {
	switch {
	case w.paused:
		w.emit(Event{Kind: Refused, Reason: PausedReason + "; resume it first"})
	case c.Hz < 1 || c.Hz > protocol.MaxRate:
		w.emit(Event{Kind: Refused, Reason: fmt.Sprintf("the tick rate must be from 1 to %d", protocol.MaxRate)})
	case c.Hz != w.rate:
		w.rate = c.Hz
		w.retime()
	}
}

// retime drops the steps that players took at the old pace.
func (w *World) retime() {
	w.emit(Event{Kind: Retimed})
	for _, e := range w.entities {
		if e.Player != nil {
			e.Player.resync()
			e.Player.silent = 0
			if w.paused {
				w.stopDig(e, PausedReason)
				w.refuseWaiting(e, PausedReason)
			}
			w.emit(Event{Kind: Corrected, Entity: e})
		}
	}
}

// SetTime sets the time of day.
type SetTime struct{ DayTick protocol.Tick }

func (c SetTime) apply(w *World) {
	w.dayTick = c.DayTick % protocol.DayTicks
	w.emit(Event{Kind: Retimed})
}

// Clock returns the world's time. Beats are the server's to fill in.
func (w *World) Clock() protocol.Clock {
	return protocol.Clock{Tick: w.tick, DayTick: w.dayTick, Rate: uint16(w.rate), Paused: w.paused}
}
