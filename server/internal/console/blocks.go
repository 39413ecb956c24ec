package console

import (
	"fmt"
	"strconv"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

const (
	maxFillBlocks = 256 * 256 * 256
	// maxFillCells bounds the work of a box that is long and thin. A square one block thick fits.
	maxFillCells = 1 << 15
)

func getBlock(c *call, at terrain.BlockPos) (string, error) {
	if err := c.Host.AwaitSaved(host.RunCommand); err != nil {
		return "", err
	}
	found, err := c.Host.Cells().Block(at)
	c.tell("There is %v at %v.", found, at)
	return c.Host.Catalogue().ShortName(found.Item()), err
}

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
		c.tell("There is %v at %v now.", to, at)
	}
	if err := c.setter.Set(c.author(), at, to, func(err error) { c.done("", err) }); err != nil {
		return "", err
	}
	return "", errLater
}

func fill(c *call, area terrain.Box, with terrain.Block) (string, error) {
	const inParts = "; fill it in parts"
	switch {
	case area.Volume() > maxFillBlocks:
		return "", fmt.Errorf("the box holds more than the limit of %d blocks (256³)"+inParts, maxFillBlocks)
	case area.CellCount() > maxFillCells:
		return "", fmt.Errorf("the box touches more than the limit of %d cells of 32³"+inParts, maxFillCells)
	}
	edit := cells.Fill(names.Account(c.author()), area, with)
	return c.inBulk(func(editor *history.Editor) (string, error) {
		blocks, err := editor.Edit(c.context(), history.Bulk{Bulk: edit, LimitedAs: c.author(), Stirs: true})
		c.tell("Changed %s.", count(blocks, "block"))
		return strconv.Itoa(blocks), err
	})
}
