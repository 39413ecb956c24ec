// Package creatures is the table of creatures: a row for each kind of entity.
package creatures

import "terrace.example/terrace/game"

// metre is the unit of a body's size.
const metre = 1 << 16

// Shown returns what clients are told of each creature, in the order of their kinds.
func Shown() []game.Creature {
	return []game.Creature{
		{Name: "player", HalfWidth: 3 * metre / 10, Height: 18 * metre / 10, Model: personModel},
		{Name: "mob", HalfWidth: 4 * metre / 10, Height: 95 * metre / 100, Model: mobModel},
		{Name: "sheep", HalfWidth: 4 * metre / 10, Height: 95 * metre / 100, Model: sheepModel},
		{Name: "pig", HalfWidth: 4 * metre / 10, Height: 85 * metre / 100, Model: pigModel},
		{Name: "prowler", HalfWidth: 3 * metre / 10, Height: 18 * metre / 10, Model: prowlerModel},
		{Name: "drop", HalfWidth: metre / 8, Height: metre / 4, Model: dropModel},
	}
}
