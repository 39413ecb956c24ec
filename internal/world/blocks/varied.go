package blocks

import (
	"errors"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
)

// A varied block is a mod's, in any of its own states but the first. A player in survival cannot place it, or they
// could have a ripe crop for a seed.
func init() { define("varied", sim.Behaviour{MayLay: mayLayVaried}) }

func mayLayVaried(by *sim.Entity) error {
	if by.Player.Mode == game.Survival {
		return errors.New("in survival, that can be placed only in its first state")
	}
	return nil
}
