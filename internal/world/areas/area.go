// Package areas decides who may build where.
//
//	var set areas.Set
//	set.Add(&areas.Area{ID: 7, Kind: areas.Named, Name: "hub", Owner: "ada", Box: box})
//	if foreign := set.Barring("bob", box); foreign != nil { … }
//
// Where areas overlap the newest decides, with one exception: a named area leaves alone those that it surrounds.
// So a plot decides inside a hub, whichever of them came first.
package areas

import (
	"slices"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Kind is how an area was made. Worlds store these.
type Kind string

// The kinds.
const (
	// Protected is a box that the protect command gave to one player, whatever was in it.
	Protected Kind = ""
	// Named is a box that a moderator has laid around whatever was in it.
	Named Kind = "named"
	// Claim is land that a player has taken, at every height. It is shared with those whom they trust.
	Claim Kind = "claim"
)

// Area is a box in which only some players may build. Worlds store it as JSON. Once in a [Set] it never changes.
type Area struct {
	// ID is the revision that made it.
	ID    protocol.Revision
	Owner string
	Box   terrain.Box
	Kind  Kind   `json:",omitempty"`
	Name  string `json:",omitempty"`
	// Members may build there, as the owner may.
	Members Players `json:",omitempty"`
	// OpenDoors lets everyone use its doors.
	OpenDoors bool `json:",omitempty"`
}

// Players is some players' accounts, in order. Its methods leave it as it is.
type Players []string

// Has reports whether a name is among them.
func (p Players) Has(name string) bool { return len(p) > 0 && slices.Contains(p, names.Account(name)) }

// With returns them with a name among them, or with it left out.
func (p Players) With(name string, among bool) Players {
	account := names.Account(name)
	switch i, found := slices.BinarySearch(p, account); {
	case among && !found:
		return slices.Insert(slices.Clone(p), i, account)
	case found && !among:
		return slices.Concat(p[:i], p[i+1:])
	}
	return p
}

// OwnedBy reports whether a name is its owner's.
func (a *Area) OwnedBy(name string) bool { return names.Account(a.Owner) == names.Account(name) }

// Ground returns the square metres that it covers.
func (a *Area) Ground() int64 {
	flat := a.Box
	flat.Max.Y = flat.Min.Y
	return flat.Volume()
}

// surrounds reports whether it is a named area that has another inside it. A claim's height does not count.
func (a *Area) surrounds(other *Area) bool {
	inner := other.Box
	if other.Kind == Claim {
		inner.Min.Y, inner.Max.Y = a.Box.Min.Y, a.Box.Max.Y
	}
	return a.Kind == Named && inner != a.Box && covers(a.Box, inner)
}

// Outranks reports whether it decides where it overlaps another.
func (a *Area) Outranks(other *Area) bool {
	if a.ID > other.ID {
		return !a.surrounds(other)
	}
	return other.surrounds(a)
}

func covers(outer, inner terrain.Box) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}

// Overlap returns the blocks that two boxes share, and whether there are any.
func Overlap(a, b terrain.Box) (terrain.Box, bool) {
	both := terrain.Box{
		Min: terrain.BlockPos{X: max(a.Min.X, b.Min.X), Y: max(a.Min.Y, b.Min.Y), Z: max(a.Min.Z, b.Min.Z)},
		Max: terrain.BlockPos{X: min(a.Max.X, b.Max.X), Y: min(a.Max.Y, b.Max.Y), Z: min(a.Max.Z, b.Max.Z)},
	}
	return both, both.Contains(both.Min)
}
