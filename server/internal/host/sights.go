package host

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// sights is what a player was last told of things that are not in snapshots: friends far away, and areas.
type sights struct {
	hadMarks   bool
	showsAreas bool
	// The areas were chosen around a cell, when the set of them had changed so many times.
	around  terrain.CellPos
	changes int
}

// areaReach is how far from a player's cell areas are shown, in metres.
const areaReach = 96

// Friends reports whether two players are shown one another's places, unless one hides.
func (tx *Tx) Friends(a, b *Player) bool {
	named := slices.Contains(a.profile.Friends, b.Account) && slices.Contains(b.profile.Friends, a.Account)
	return a != b && (named || tx.allAreFriends())
}

// allAreFriends holds only while they all fit in one message.
func (tx *Tx) allAreFriends() bool {
	return tx.host.Settings().AllFriends && len(tx.players.all) <= protocol.MaxFriends
}

// sendMarks tells a player where their friends are.
func (tx *Tx) sendMarks(p *Player) {
	var marks protocol.Friends
	mark := func(other *Player) {
		if other != nil && tx.Friends(p, other) && !other.profile.Hidden {
			marks.Online = append(marks.Online, protocol.Friend{Name: other.Name, Pos: other.Pos()})
		}
	}
	switch {
	case tx.host.Settings().NoMarks:
	case tx.allAreFriends():
		for _, other := range tx.players.all {
			mark(other)
		}
	default:
		for _, account := range p.profile.Friends {
			mark(tx.players.byAccount[account])
		}
	}
	if len(marks.Online) > 0 || p.sights.hadMarks {
		tx.players.tell(p, &marks)
	}
	p.sights.hadMarks = len(marks.Online) > 0
}

// ShowsAreas reports whether the player is shown the areas around them.
func (p *Player) ShowsAreas() bool { return p.sights.showsAreas }

// ShowAreas starts or stops showing a player the areas around them.
func (tx *Tx) ShowAreas(p *Player, on bool) {
	p.sights.showsAreas = on
	if on {
		tx.sendAreas(p)
	} else {
		tx.players.tell(p, new(protocol.Areas))
	}
}

// followAreas sends a player the areas again if they or the player have moved.
func (tx *Tx) followAreas(p *Player) {
	if s := &p.sights; s.showsAreas && (s.around != p.cell || s.changes != tx.world.Areas().Changes()) {
		tx.sendAreas(p)
	}
}

func (tx *Tx) sendAreas(p *Player) {
	const far = areaReach + terrain.CellSize
	set, origin, feet := tx.world.Areas(), p.cell.Origin(), p.Pos().Block()
	p.sights.around, p.sights.changes = p.cell, set.Changes()
	near := set.Touching(terrain.BoxOf(origin.Offset(-areaReach, -areaReach, -areaReach), origin.Offset(far, far, far)))
	distance := func(a *areas.Area) int32 {
		return max(a.Box.Min.X-feet.X, feet.X-a.Box.Max.X, a.Box.Min.Z-feet.Z, feet.Z-a.Box.Max.Z)
	}
	slices.SortStableFunc(near, func(a, b *areas.Area) int { return cmp.Compare(distance(a), distance(b)) })
	var shown protocol.Areas
	for _, a := range near[:min(len(near), protocol.MaxAreas)] {
		area := protocol.Area{Name: a.Name, Owner: a.Owner, Box: a.Box, Yours: set.Admits(a, p.Name)}
		shown.Near = append(shown.Near, area)
	}
	tx.players.tell(p, &shown)
}
