package sim

import (
	"fmt"
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// AreaPrefix starts the key of each protected area's [Datum], whose value is its JSON.
	AreaPrefix = "area/"
	// maxAreas bounds the search that every edit makes.
	maxAreas = 4096
)

// Area is a box that only one player may edit. Where areas overlap, the newest counts.
type Area struct {
	// ID is the revision that made it.
	ID    protocol.Revision
	Owner string
	Box   terrain.Box
}

func (a Area) key() string { return fmt.Sprintf("%s%020d", AreaPrefix, a.ID) }

// Protect adds an area or, with no Owner, removes those that touch the box.
type Protect struct {
	Owner string
	Box   terrain.Box
}

func (c Protect) apply(w *World) {
	tx, before := w.begin(nil, 0), w.areas
	var after []Area
	switch {
	case c.Owner == "":
		after = tx.withoutAreasIn(c.Box)
	case len(before) >= maxAreas:
		w.refuse(nil, 0, fmt.Sprintf("a world holds at most %d protected areas; unprotect some", maxAreas))
		return
	default:
		area := Area{w.revision + 1, c.Owner, c.Box}
		after = append(slices.Clip(before), area)
		tx.save(area.key(), mustJSON(area))
	}
	if tx.isEmpty() {
		w.refuse(nil, 0, "nothing is protected there")
		return
	}
	w.areas = after
	tx.onUndo(func() { w.areas = before })
	tx.finish()
}

// withoutAreasIn deletes the areas that touch a box from the disk, and returns the others.
func (tx *Tx) withoutAreasIn(box terrain.Box) (left []Area) {
	for _, area := range tx.w.areas {
		if _, touches := overlap(area.Box, box); touches {
			tx.save(area.key(), nil)
		} else {
			left = append(left, area)
		}
	}
	return left
}

// Areas returns the protected areas, oldest first. They never change; a new slice replaces them.
func (w *World) Areas() []Area { return w.areas }

func overlap(a, b terrain.Box) (terrain.Box, bool) {
	both := terrain.Box{
		Min: terrain.BlockPos{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: terrain.BlockPos{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
	return both, both.Contains(both.Min)
}

// trespass returns why a player, by name, may not edit all of a box, or nothing.
func (w *World) trespass(name string, box terrain.Box) string { return trespassIn(w.areas, name, box) }

func trespassIn(areas []Area, name string, box terrain.Box) string {
	var own []terrain.Box
	for _, a := range slices.Backward(areas) {
		part, touches := overlap(a.Box, box)
		covers := func(b terrain.Box) bool { return b.Contains(part.Min) && b.Contains(part.Max) }
		switch {
		case !touches:
		case names.Account(a.Owner) == names.Account(name):
			own = append(own, a.Box)
		case !slices.ContainsFunc(own, covers):
			return fmt.Sprintf("that place is protected: only %s may edit it", a.Owner)
		}
	}
	return ""
}

// forbids returns why a player may not change a box now, or nothing. It is the gate of every edit
// that a player makes, by hand or with a tool.
func (w *World) forbids(by *Entity, box terrain.Box) string {
	switch {
	case !by.Player.Privileges.Has(protocol.MayBuild):
		return "you do not have the build privilege"
	case by.Player.dead():
		return deadReason
	case w.reserved.halts(by.Name):
		return "your edits are being rolled back; try again"
	}
	return w.forbidsAuthor(by.Name, box)
}

// forbidsAny is that gate for some blocks in a box. They may lie around another's area, as a flood does.
func (w *World) forbidsAny(by *Entity, box terrain.Box, parts []Placement) string {
	only := func(part Placement) terrain.Box { return terrain.Box{Min: part.At, Max: part.At} }
	if reason := w.forbids(by, only(parts[0])); reason != "" || w.trespass(by.Name, box) == "" {
		return reason
	}
	near := slices.DeleteFunc(slices.Clone(w.areas), func(a Area) bool {
		_, touches := overlap(a.Box, box)
		return !touches
	})
	for _, part := range parts {
		if reason := trespassIn(near, by.Name, only(part)); reason != "" {
			return reason
		}
	}
	return ""
}

// forbidsAuthor is that gate for a command typed in chat. The console, which has no name, passes.
func (w *World) forbidsAuthor(name string, box terrain.Box) string {
	switch {
	case name == "":
		return ""
	case w.paused:
		return PausedReason
	}
	return w.trespass(name, box)
}

// owner returns the account that may edit a block, or nothing if anyone may.
func (w *World) owner(at terrain.BlockPos) string {
	for _, a := range slices.Backward(w.areas) {
		if a.Box.Contains(at) {
			return names.Account(a.Owner)
		}
	}
	return ""
}
