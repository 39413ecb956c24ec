package console

import (
	"fmt"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

func setSpawn(c *call, at protocol.Vec) (string, error) {
	c.tell("The spawn is now at %v.", at.Block())
	return c.commit(func(tx *host.Tx) error {
		spawn := tx.World().Spawnpoint()
		spawn.At = at
		return tx.Apply(sim.SetSpawn{Spawnpoint: spawn})
	})
}

func setSpawnHere(c *call) (string, error) {
	here, err := c.args.here()
	if err != nil {
		return "", err
	}
	return setSpawn(c, here)
}

func setBorder(c *call, radius int32) (string, error) {
	c.tellBorder(radius)
	return c.commit(func(tx *host.Tx) error {
		spawn := tx.World().Spawnpoint()
		spawn.Radius = radius
		return tx.Apply(sim.SetSpawn{Spawnpoint: spawn})
	})
}

func describeBorder(c *call) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		radius := tx.World().Spawnpoint().Radius
		c.tellBorder(radius)
		return fmt.Sprint(radius), nil
	})
}

func (c *call) tellBorder(radius int32) {
	if radius == 0 {
		c.tell("The world has no border.")
	} else {
		c.tell("The border is %d m from the spawn on each side.", radius)
	}
}
