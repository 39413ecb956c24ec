package console

import (
	"errors"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// This file has the commands that change a box. Each is its sender's in the history, and a player can undo it.

func fill(c *call, area terrain.Box, with terrain.Block) (string, error) {
	if err := clip.CheckBox(area, "fill"); err != nil {
		return "", err
	}
	return c.change(history.Bulk{
		Bulk: cells.Fill(c.account(), area, with), Stirs: true, Joins: &history.Joins{Keeps: poses.SaysJoins(with)},
	})
}

func replace(c *call, area terrain.Box, old, with pattern) (string, error) {
	if err := clip.CheckBox(area, "change"); err != nil {
		return "", err
	}
	swap := func(block terrain.Block) terrain.Block {
		if !old.matches(block) {
			return terrain.Keep
		}
		return with.inPlaceOf(block)
	}
	return c.change(history.Bulk{
		Bulk: cells.Replace(c.account(), area, swap), Stirs: true,
		Joins: &history.Joins{Keeps: poses.SaysJoins(with.block)},
	})
}

func hollow(c *call, area terrain.Box) (string, error) {
	if err := clip.CheckBox(area, "hollow"); err != nil {
		return "", err
	}
	return c.change(history.Bulk{Bulk: cells.Hollow(c.account(), area)})
}

// account returns the author of the sender's edits, as the history has it.
func (c *call) account() string {
	if c.forMod != nil {
		return c.forMod.Author
	}
	return names.Account(c.author())
}

// change makes an edit of a box in its turn, and answers with the number of blocks that changed.
func (c *call) change(edit history.Bulk) (string, error) {
	return c.inBulk(func(editor *history.Editor) (string, error) { return c.changeWith(editor, edit) })
}

func (c *call) changeWith(editor *history.Editor, edit history.Bulk) (string, error) {
	within, err := c.roomAround(*edit.Box)
	if err != nil {
		return "", err
	}
	edit.LimitedAs = c.author()
	if c.forMod != nil {
		spare(&edit, c.forMod.Spared)
	}
	if edit.Joins != nil {
		edit.Joins.Within = within
	}
	c.undoable = &sim.Undoable{Box: *edit.Box}
	blocks, err := editor.Edit(c.context(), edit)
	c.tell("Changed %s.", count(blocks, "block"))
	return strconv.Itoa(blocks), err
}

// roomAround refuses a box that the sender may not change. It returns the box grown by a block on each side where they
// may build too.
func (c *call) roomAround(area terrain.Box) (terrain.Box, error) {
	return host.Ask(c.Host, host.RunCommand.For(c.cause()), func(tx *host.Tx) (terrain.Box, error) {
		if reason := tx.World().CheckEdit(c.author(), area); reason != "" {
			return area, errors.New(reason)
		}
		low, high := &area.Min, &area.Max
		for side, edge := range [...]*int32{&low.X, &high.X, &low.Z, &high.Z, &low.Y, &high.Y} {
			outward := int32(side%2*2 - 1)
			*edge += outward
			if !area.Min.InWorld() || !area.Max.InWorld() || tx.World().CheckEdit(c.author(), area) != "" {
				*edge -= outward
			}
		}
		return area, nil
	})
}

// pattern is a block as it was typed. With no state, it stands for every state of its name.
type pattern struct {
	block terrain.Block
	bare  bool
}

func blockPattern(a *args) (pattern, error) {
	typed := a.next()
	found, err := a.known.BlockNamed(typed)
	return pattern{found, !strings.Contains(strings.TrimPrefix(strings.ToLower(typed), terrain.OwnPrefix), ":")}, err
}

func (p pattern) matches(block terrain.Block) bool {
	return block == p.block || p.bare && poses.Alike(block, p.block)
}

// inPlaceOf returns the pattern's block. A bare one takes as much of another's pose as it can.
func (p pattern) inPlaceOf(old terrain.Block) terrain.Block {
	if p.bare {
		return poses.InPlaceOf(p.block, old)
	}
	return p.block
}

// giveWand gives a player the wand, even in survival.
func giveWand(c *call) (string, error) {
	for _, item := range c.Host.Catalogue().Items() {
		if item.Tool != game.Wand {
			continue
		}
		c.tell("Hold the wand, and click two corners of a box.")
		return c.commitAsPlayer(func(tx *host.Tx, p *host.Player) error {
			if game.Count(p.Possessions(), item.Name) > 0 {
				return errors.New("you have a wand already")
			}
			return tx.Apply(sim.Give{ID: p.ID(), Item: item.Name, Count: 1})
		})
	}
	return "", errors.New("this world has no wand")
}
