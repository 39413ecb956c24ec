package console

import (
	"strconv"

	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

func getBlock(c *call, at terrain.BlockPos) (string, error) {
	found, err := c.lookAt(at)
	return c.Host.Catalogue().ShortName(found.Item()), err
}

func getState(c *call, at terrain.BlockPos) (string, error) {
	found, err := c.lookAt(at)
	return c.spelled(found), err
}

// lookAt returns the saved block at a place, and tells the sender of it.
func (c *call) lookAt(at terrain.BlockPos) (terrain.Block, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return terrain.Air, err
	}
	found, err := c.Host.Cells().Block(at)
	c.tell("There is %s at %v.", c.spelled(found), at)
	return found, err
}

// spelled returns a block with its state, as a command in this world takes it.
func (c *call) spelled(b terrain.Block) string { return c.Host.Catalogue().ShortName(b.ID()) }

func surface(c *call, at terrain.BlockPos) (string, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	y, err := c.Host.Cells().Surface(at.X, at.Z)
	c.tell("The top block there is at a height of %d.", y)
	return strconv.Itoa(int(y)), err
}

// setBlock lets the next command start at once, and answers when the edit is saved.
func setBlock(c *call, at terrain.BlockPos, to terrain.Block) (string, error) {
	if c.by != nil { // a script's stream of them has no use for it
		c.tell("There is %s at %v now.", c.spelled(to), at)
	}
	if err := c.setter.Set(c.author(), at, to, func(err error) { c.done("", err) }); err != nil {
		return "", err
	}
	return "", errLater
}
