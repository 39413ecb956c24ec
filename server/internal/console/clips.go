package console

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/net/transfer"
	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// This file copies and pastes. A clip is unpacked only in the turn of a bulk edit, so the server holds one at most.

const cloneUsage = "clone X1 Y1 Z1 X2 Y2 Z2 X Y Z [DEGREES] [mirror] [air]"

// cloning is where a copy goes, and how.
type cloning struct {
	to          terrain.BlockPos
	quarters    int
	mirror, air bool
}

func destination(a *args) (how cloning, err error) {
	how.to, err = blockPos(a)
	for err == nil && a.more() {
		typed := strings.ToLower(a.next())
		degrees, notNumber := strconv.Atoi(typed)
		switch {
		case typed == "air":
			how.air = true
		case typed == "mirror":
			how.mirror = true
		case notNumber == nil && degrees%90 == 0:
			how.quarters = degrees / 90
		default:
			err = fmt.Errorf("%.40q is not 0, 90, 180, 270, mirror or air", typed)
		}
	}
	return how, err
}

func clone(c *call, from terrain.Box, how cloning) (string, error) {
	if err := clip.CheckBox(from, "copy"); err != nil {
		return "", err
	}
	return c.inBulk(func(editor *history.Editor) (string, error) {
		copied, err := c.take(from)
		if err != nil {
			return "", err
		}
		if how.mirror {
			copied = copied.Mirrored(true)
		}
		return c.put(editor, copied.Turned(how.quarters), how.to, how.air)
	})
}

// copyFor sends a player the clip of a box.
func copyFor(c *call, from terrain.Box) (string, error) {
	if err := checkAsked(from, "copy"); err != nil {
		return "", err
	}
	line, err := c.openLine()
	if err != nil {
		return "", err
	}
	defer line.close()
	var encoded []byte
	c.tellNothing()
	err = c.console.BetweenBulkEdits(c.context(), func() error {
		copied, err := c.take(from)
		if err == nil {
			encoded = copied.Encode()
		}
		return err
	})
	if err == nil && len(encoded) > protocol.MaxClip {
		err = transfer.ErrTooLarge
	}
	if err != nil {
		return "", err
	}
	return "", line.send(encoded)
}

// pasteFor takes a player's clip, and puts it in the world. What can be refused without the clip is refused first.
func pasteFor(c *call, asked *protocol.Paste) (string, error) {
	if err := checkAsked(asked.Box, "paste"); err != nil {
		return "", err
	}
	if _, err := c.roomAround(asked.Box); err != nil {
		return "", err
	}
	line, err := c.openLine()
	if err != nil {
		return "", err
	}
	defer line.close()
	encoded, err := line.receive()
	if err != nil {
		return "", err
	}
	if size, err := clip.ReadSize(encoded); err != nil || size != clip.SizeOf(asked.Box) {
		return "", cmp.Or(err, errors.New("the copied blocks are not the size of the box that they are to fill"))
	}
	return c.inBulk(func(editor *history.Editor) (string, error) {
		pasted, err := clip.Decode(encoded, c.Host.Catalogue())
		if err != nil {
			return "", err
		}
		return c.put(editor, pasted, asked.Box.Min, asked.Air)
	})
}

// checkAsked is [clip.CheckBox] for a box whose corners may be anywhere, and in any order.
func checkAsked(area terrain.Box, verb string) error {
	switch {
	case !area.Min.InWorld() || !area.Max.InWorld():
		return fmt.Errorf("the box reaches outside the world, which spans ±%d", terrain.Edge)
	case area != terrain.BoxOf(area.Min, area.Max):
		return errors.New("the box's lowest corner must come first")
	}
	return clip.CheckBox(area, verb)
}

// take reads a box. Anyone can see its blocks and signs, but a chest that the sender may not open is copied empty.
func (c *call) take(from terrain.Box) (*clip.Clip, error) {
	copied, err := clip.New(clip.SizeOf(from))
	if err := cmp.Or(err, c.Host.AwaitSaved(host.RunCommand)); err != nil {
		return nil, err
	}
	if err := c.Host.Cells().Visit(c.context(), "copy blocks", from.Cells(), copied.From(from.Min)); err != nil {
		return nil, err
	}
	data, err := c.Host.BlockData().In(c.context(), c.Host.Content(), from)
	if err != nil {
		return nil, err
	}
	inClip := func(at terrain.BlockPos) terrain.BlockPos { return at.Offset(-from.Min.X, -from.Min.Y, -from.Min.Z) }
	var chests []terrain.BlockPos
	for at, value := range data {
		place := inClip(at)
		block := copied.At(place)
		if block.Has(terrain.Container) {
			chests = append(chests, at)
		}
		if block.Has(terrain.Container) || block.Has(terrain.Writable) {
			copied.Data[place] = value
		}
	}
	if err := clip.CheckData(copied.Data); err != nil {
		return nil, err
	}
	locked, err := c.locked(chests)
	for _, at := range locked {
		delete(copied.Data, inClip(at))
	}
	if len(locked) > 0 {
		c.caution("%s that you may not open came empty", count(len(locked), "chest"))
	}
	return copied, err
}

// locked returns those of some places that are protected from the sender.
func (c *call) locked(places []terrain.BlockPos) (locked []terrain.BlockPos, err error) {
	const atOnce = 512 // so that input passes between
	for some := range slices.Chunk(places, atOnce) {
		more, err := host.Ask(c.Host, host.RunCommand.For(c.cause()), func(tx *host.Tx) ([]terrain.BlockPos, error) {
			return slices.DeleteFunc(slices.Clone(some), func(at terrain.BlockPos) bool {
				return tx.World().CheckEdit(c.author(), terrain.BoxOf(at, at)) == ""
			}), c.checkUnpaused(tx)
		})
		if err != nil {
			return nil, err
		}
		locked = append(locked, more...)
	}
	return locked, nil
}

// put makes the edit that pastes a clip, with its lowest corner at a place.
func (c *call) put(editor *history.Editor, pasted *clip.Clip, at terrain.BlockPos, air bool) (string, error) {
	area := pasted.Size().At(at)
	if err := checkAsked(area, "paste"); err != nil {
		return "", err
	}
	data, err := c.vet(pasted, at)
	if err != nil {
		return "", err
	}
	paint := func(pos terrain.CellPos, _, patch *terrain.Cell) error {
		pasted.Paint(at, air, pos, patch)
		return nil
	}
	return c.changeWith(editor, history.Bulk{
		Bulk: cells.Bulk{Author: c.account(), Cells: slices.Collect(area.Cells()), Box: &area, Paint: paint},
		Data: data, Empties: true, Joins: &history.Joins{Keeps: true},
	})
}

// vet returns what a clip's blocks are to hold, by their places in the world. A client may have made any of it up.
func (c *call) vet(pasted *clip.Clip, corner terrain.BlockPos) (map[terrain.BlockPos][]byte, error) {
	data, withheld := map[terrain.BlockPos][]byte{}, map[string]bool{}
	for place, value := range pasted.Data {
		at, block := corner.Offset(place.X, place.Y, place.Z), pasted.At(place)
		value, err := contents.Vetted(c.Host.Catalogue(), block, value)
		if err != nil {
			return nil, fmt.Errorf("what the %s for %v holds is damaged", words.Name(block.Item()), at)
		}
		if why := c.withholds(block); why != "" {
			withheld[why] = true
		} else {
			data[at] = value
		}
	}
	for _, why := range slices.Sorted(maps.Keys(withheld)) {
		c.caution("%s", why)
	}
	return data, nil
}

// withholds returns why the sender may not paste what a block holds, or nothing.
func (c *call) withholds(block terrain.Block) string {
	switch {
	case c.forMod != nil && c.forMod.Player != "" && block.Has(terrain.Container):
		return "in a player's name, chests are copied empty"
	case c.by == nil:
	case block.Has(terrain.Container) && c.by.Standing().Mode == game.Survival && !c.privileges().Has(admin):
		return "in survival, chests are pasted empty"
	case block.Has(terrain.Writable) && c.by.Standing().CheckVoice() != nil:
		return "while you are muted, signs are pasted blank"
	}
	return ""
}
