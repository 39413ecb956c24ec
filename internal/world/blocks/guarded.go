package blocks

import (
	"errors"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

func init() {
	// A guarded block, such as an altar that is on, holds a guardian until a player in survival comes near.
	define("guarded", sim.Behaviour{Placed: placeOff, Approached: releaseGuardian})
	// A summoning block, such as an altar that is off, wakes a guardian for a diamond.
	define("summoning", sim.Behaviour{Use: offerDiamond})
}

func releaseGuardian(tx *sim.Tx, at terrain.BlockPos) {
	if tx.Rouse("guardian", at) == nil {
		setSwitch(tx, at, false)
	}
}

func offerDiamond(tx *sim.Tx, at terrain.BlockPos) error {
	switch {
	case tx.Block(at).Info().On:
		return errors.New("a guardian sleeps here, and wakes in survival once it has room")
	case tx.Player().InHand() != sim.ItemID("diamond"):
		return errors.New("the altar wants a diamond; use one on it to wake a guardian")
	}
	if err := tx.Rouse("guardian", at); err != nil {
		return err
	}
	tx.Spend()
	return nil
}
