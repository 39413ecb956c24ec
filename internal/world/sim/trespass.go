package sim

import (
	"fmt"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Override lets an admin build in every area, until they leave, or ends that.
type Override struct {
	ID protocol.EntityID
	On bool
}

func (c Override) apply(w *World) {
	if e := w.player(c.ID); e != nil {
		w.setOverride(e, c.On && e.isAdmin())
	}
}

func (w *World) setOverride(e *Entity, on bool) {
	if on {
		w.overriding[e.Player.account] = true
	} else {
		delete(w.overriding, e.Player.account)
	}
}

// Overrides reports whether a player may build in every area just now.
func (w *World) Overrides(name string) bool {
	return len(w.overriding) > 0 && w.overriding[names.Account(name)]
}

// trespass returns why a player, by name, may not edit all of a box, or nothing.
func (w *World) trespass(name string, box terrain.Box) string {
	if border := w.Border(); (border.Excludes(box.Min) || border.Excludes(box.Max)) && !w.Overrides(name) {
		return beyondBorder
	}
	switch a := w.areas.Barring(name, box); {
	case a == nil || w.Overrides(name):
		return ""
	case len(a.Members)+len(w.areas.Trusted(a.Owner)) > 0:
		return fmt.Sprintf("that place is protected: only %s may edit it, and those whom they trust", a.Owner)
	default:
		return fmt.Sprintf("that place is protected: only %s may edit it", a.Owner)
	}
}

// forbids returns why a player may not change a box now, or nothing. It is the gate of every edit
// that a player makes, by hand or with a tool.
func (w *World) forbids(by *Entity, box terrain.Box) string {
	if !by.Player.Privileges.Has(protocol.MayBuild) {
		return "you do not have the build privilege"
	}
	if reason := w.halted(by); reason != "" {
		return reason
	}
	return w.CheckEdit(by.Name, box)
}

// halted returns why a player may change nothing anywhere just now, or nothing.
func (w *World) halted(by *Entity) string {
	switch {
	case by.Player.dead():
		return deadReason
	case w.reserved.halts(by.Name):
		return "your edits are being rolled back; try again"
	}
	return ""
}

// forbidsAny is that gate for some blocks in a box. They may lie around another's area, as a flood does.
func (w *World) forbidsAny(by *Entity, box terrain.Box, parts []Placement) string {
	only := func(part Placement) terrain.Box { return terrain.Box{Min: part.At, Max: part.At} }
	if reason := w.forbids(by, only(parts[0])); reason != "" || w.trespass(by.Name, box) == "" {
		return reason
	}
	for _, part := range parts {
		if reason := w.trespass(by.Name, only(part)); reason != "" {
			return reason
		}
	}
	return ""
}

// CheckEdit returns why a command that a player types may not change a box just now, or nothing. The console, which
// has no name, passes.
func (w *World) CheckEdit(name string, box terrain.Box) string {
	switch {
	case name == "":
		return ""
	case w.paused:
		return PausedReason
	}
	return w.trespass(name, box)
}

// isOpenDoor reports whether the block at a place is a door that its area lets everyone use.
func (w *World) isOpenDoor(at terrain.BlockPos) bool {
	block, _ := w.block(at)
	a := w.areas.At(at)
	return a != nil && a.OpenDoors && w.behaviours.isDoor(block)
}
