package protocol

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// The limits of the lists in this file's messages.
const (
	// MaxAreas is the most areas that a client is shown at once.
	MaxAreas = 64
	// MaxFriends is the most players that a client is told the places of.
	MaxFriends = 64
)

// Border is a square that players cannot leave. It holds the column X, Z, and Radius more on each side.
// With no Radius there is no border.
type Border struct{ X, Z, Radius int32 }

// Box returns the blocks inside the border, which without one are the whole world's.
func (b Border) Box() terrain.Box {
	const edge = terrain.Edge
	corner := func(way int64) terrain.BlockPos {
		reach := way * int64(b.Radius)
		if b.Radius == 0 {
			reach = way * 2 * edge
		}
		within := func(centre int32) int32 { return int32(min(max(int64(centre)+reach, -edge), edge)) }
		return terrain.BlockPos{X: within(b.X), Y: int32(way * edge), Z: within(b.Z)}
	}
	return terrain.Box{Min: corner(-1), Max: corner(1)}
}

// Excludes reports whether a place is beyond the border.
func (b Border) Excludes(at terrain.BlockPos) bool {
	x, z := int64(at.X)-int64(b.X), int64(at.Z)-int64(b.Z)
	return b.Radius != 0 && max(x, -x, z, -z) > int64(b.Radius)
}

// Terms is the rules that one player plays under. It is sent on joining and whenever they change.
type Terms struct {
	Mode   game.Mode
	Border Border
}

func (m *Terms) fields(c *codec) {
	fixed(c, "mode", &m.Mode)
	signed(c, "border_x", &m.Border.X)
	signed(c, "border_z", &m.Border.Z)
	signed(c, "border_radius", &m.Border.Radius)
}

// Area is some protected land.
type Area struct {
	Name, Owner string
	Box         terrain.Box
	// Yours is set if the player may build there.
	Yours bool
}

// Areas replaces the areas that a client shows. It is sent to a player who has asked to see those nearby.
type Areas struct{ Near []Area }

func (m *Areas) fields(c *codec) {
	list(c, "near", &m.Near, MaxAreas, func(c *codec, a *Area) {
		c.text("name", &a.Name)
		c.text("owner", &a.Owner)
		box(c, &a.Box)
		c.flag("yours", &a.Yours)
	})
}

// Friend is a player whose place a client is told, at any distance.
type Friend struct {
	Name string
	Pos  Vec
}

// Friends replaces the friends that a client shows. It is sent once a second while there are any, and once more.
type Friends struct{ Online []Friend }

func (m *Friends) fields(c *codec) {
	list(c, "friends", &m.Online, MaxFriends, func(c *codec, friend *Friend) {
		c.text("name", &friend.Name)
		friend.Pos.fields(c, "pos")
	})
}

// Ping times a round trip. A client sends it back as it came.
type Ping struct{ Number uint32 }

func (m *Ping) fields(c *codec) { unsigned(c, "number", &m.Number) }
