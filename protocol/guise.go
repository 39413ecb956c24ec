package protocol

import "terrace.example/terrace/game"

// Guise is what an entity wears and is doing, beyond its [Appearance]: some flags, and a tier of armour.
type Guise uint16

// Young, Shorn and Fond are for animals: one is fond while it looks for a mate. An enemy is Winding while it prepares
// a blow. A player is Shielded with a shield on their arm, and Guarding while they hold it up.
const (
	Gliding Guise = 1 << iota
	Boating
	Sleeping
	Shielded
	Guarding
	Young
	Shorn
	Fond
	Winding
	armourShift = iota
)

// The best tier fits beside the flags and a stance.
const _ = Guise(game.Star) << armourShift << guiseShift

// A player or a drop has no use for two of the animals' flags. There they are the top of its item's number.
const (
	pageFlags = Shorn | Fond
	_         = uint((int(pageFlags/Shorn)+1)<<itemBits - 1 - game.MaxItems)
)

// Paged returns the guise that goes with [Showing] an item, for a player or a drop.
func Paged(item int) Guise { return Guise(item>>itemBits) * Shorn & pageFlags }

// Unpaged returns the guise of a player or a drop without [Paged], and the whole number of the item that it shows.
func (g Guise) Unpaged(a Appearance) (own Guise, item int) {
	return g &^ pageFlags, int(g&pageFlags/Shorn)<<itemBits | a.Item()
}

// Guise returns that of a body on the ride.
func (r Ride) Guise() Guise {
	switch r {
	case OnGlider:
		return Gliding
	case InBoat:
		return Boating
	default:
		return 0
	}
}

// Armoured returns the guise of wearing armour of a tier.
func Armoured(tier game.Tier) Guise { return Guise(min(tier, game.Star)) << armourShift }

// Armour returns the tier of the best piece that is worn. That of copper is [game.Stone].
func (g Guise) Armour() game.Tier { return game.Tier(g >> armourShift) }
