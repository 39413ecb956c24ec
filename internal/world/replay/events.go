package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Event is something that happened, as every later release will read it.
type Event struct {
	Tick protocol.Tick `json:"tick"`
	Time time.Time     `json:"time"`
	Type string        `json:"type"`
	// Name is the player's, if it concerns one.
	Name  string      `json:"name,omitempty"`
	At    *[3]float64 `json:"at,omitempty"`
	Block string      `json:"block,omitempty"`
	// Text says all of it in a sentence.
	Text string `json:"text"`
}

// Print writes the event as a line, for people or as JSON.
func (e Event) Print(w io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(e)
	}
	when := e.Time.Local().Format("2006-01-02 15:04:05.000")
	_, err := fmt.Fprintf(w, "%s  tick %d  %s\n", when, e.Tick, names.Printable(e.Text))
	return err
}

// note is the little that the simulation's lane keeps of an event, for another goroutine to put into words.
type note struct {
	tick       protocol.Tick
	time       time.Time
	kind       sim.EventKind
	name, text string
	at         protocol.Vec
	command    sim.Command
	changes    []terrain.Change
}

// noteOf leaves out steps, cells, creatures and the flow of water, which would drown the rest.
func noteOf(command sim.Command, e *sim.Event) (n note, wanted bool) {
	if supply, ok := command.(sim.Supply); ok && supply.Then != nil { // it waited for a block's data
		command = supply.Then
	}
	n = note{kind: e.Kind, command: command, text: cmp.Or(e.Reason, e.Text)}
	if e.Entity != nil {
		n.name, n.at = e.Entity.Name, e.Entity.Body.Pos
	}
	switch e.Kind {
	case sim.Added, sim.Removed, sim.Teleported, sim.Died, sim.Said:
		return n, n.name != ""
	case sim.Refused, sim.Retimed:
		return n, true
	case sim.Recorded:
		n.name, n.changes = e.Record.Author, e.Record.Changes
		return n, !e.Record.Natural && (isDeed(command) || len(n.changes) > 0)
	case sim.Confirmed:
		n.name = e.Record.Author
		return n, e.Reason != "" && len(e.Record.Changes) > 0 && !e.Record.Natural
	case sim.Reported:
		n.text = e.Report.Text
		return n, e.Report.Kind == mods.Stopped
	default:
		return n, false
	}
}

// isDeed reports whether a command's record is worth an event even if it changes no block.
func isDeed(command sim.Command) bool {
	switch command.(type) {
	case sim.Act, sim.WriteSign:
		return true
	}
	return false
}

func (n *note) event() Event {
	e := Event{Tick: n.tick, Time: n.time.UTC().Truncate(time.Millisecond), Name: n.name}
	who := cmp.Or(n.name, "the console")
	say := func(kind, format string, args ...any) { e.Type, e.Text = kind, fmt.Sprintf(format, args...) }
	switch n.kind {
	case sim.Added:
		say("joined", "%s joined at %v", who, n.at.Block())
	case sim.Removed:
		say("left", "%s left at %v", who, n.at.Block())
	case sim.Teleported:
		say("teleported", "%s was moved to %v", who, n.at.Block())
	case sim.Died:
		say("died", "%s %s at %v", who, n.text, n.at.Block())
	case sim.Said:
		say("chat", "%s said: %s", who, n.text)
	case sim.Refused:
		if join, ok := n.command.(sim.Join); ok {
			who, e.Name = join.Name, join.Name
		}
		say("refused", "%s was refused: %s", who, n.text)
	case sim.Confirmed:
		say("undone", "an edit by %s was undone: %s", who, n.text)
	case sim.Reported:
		say("mod_stopped", "a mod stopped: %s", n.text)
	case sim.Retimed:
		e.Type, e.Text = retimed(n.command)
	default:
		n.recorded(&e, who)
	}
	if n.at != (protocol.Vec{}) {
		e.At = new(n.at.Metres())
	}
	return e
}

func retimed(command sim.Command) (kind, text string) {
	switch c := command.(type) {
	case sim.Pause:
		if c.On {
			return "paused", "the world was paused"
		}
		return "resumed", "the world was resumed"
	case sim.SetRate:
		return "tickrate", fmt.Sprintf("the tick rate was set to %d", c.Hz)
	}
	return "time", "the time of day was set"
}

func (n *note) recorded(e *Event, who string) {
	if act, ok := n.command.(sim.Act); ok {
		e.Type, e.Text = "acted", fmt.Sprintf("%s acted: %v", who, act.Deed)
		return
	}
	if write, ok := n.command.(sim.WriteSign); ok {
		e.At = &[3]float64{float64(write.At.X), float64(write.At.Y), float64(write.At.Z)}
		e.Type, e.Text = "wrote", fmt.Sprintf("%s wrote on the sign at %v: %q", who, write.At, write.Text)
		return
	}
	first := n.changes[0]
	e.At = &[3]float64{float64(first.At.X), float64(first.At.Y), float64(first.At.Z)}
	_, byMod := n.command.(sim.ModTurn)
	switch {
	case first.Bulk != nil:
		e.Type, e.Text = "bulk", fmt.Sprintf("%s changed blocks in %d cells from %v", who, len(n.changes), first.At)
	case byMod && len(n.changes) > 1:
		e.Type, e.Text = "bulk", fmt.Sprintf("%s changed %d blocks from %v", who, len(n.changes), first.At)
	case first.After == terrain.Air:
		e.Block = first.Before.String()
		e.Type, e.Text = "dug", fmt.Sprintf("%s dug %v at %v", who, first.Before, first.At)
	default:
		e.Block = first.After.String()
		e.Type, e.Text = "placed", fmt.Sprintf("%s placed %v at %v", who, first.After, first.At)
	}
}
