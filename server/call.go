package server

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// call is one run of a command. Reading an argument notes the first that is wrong in err.
type call struct {
	order
	args []string
	err  error
}

// author is the name of the player who typed it, or empty for the console.
func (c *call) author() string {
	if c.by == nil {
		return ""
	}
	return c.by.name
}

func (c *call) privileges() protocol.Privileges {
	if c.by == nil {
		return protocol.AllPrivileges
	}
	return protocol.Privileges(c.by.privileges.Load())
}

func (c *call) more() bool { return len(c.args) > 0 }

// rest is all the words that are left.
func (c *call) rest() string {
	text := strings.Join(c.args, " ")
	c.args = nil
	return text
}

func (c *call) word() string {
	word := c.args[0]
	c.args = c.args[1:]
	return word
}

func (c *call) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *call) coordinate() int32 {
	word := c.word()
	n, err := strconv.ParseInt(word, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		c.fail(fmt.Errorf("%.40q is not a whole number", word))
	} else if n < -terrain.Edge || n > terrain.Edge {
		c.fail(fmt.Errorf("%.40s is outside the world, which spans ±%d", word, terrain.Edge))
	}
	return int32(n)
}

func (c *call) blockPos() terrain.BlockPos {
	return terrain.BlockPos{X: c.coordinate(), Y: c.coordinate(), Z: c.coordinate()}
}

func (c *call) block(known *game.Catalogue) terrain.Block {
	block, err := known.BlockNamed(c.word())
	c.fail(err)
	return block
}

func (c *call) position() protocol.Vec {
	var metres [3]float64
	for axis := range metres {
		var err error
		word := c.word()
		metres[axis], err = strconv.ParseFloat(word, 64)
		if err != nil {
			c.fail(fmt.Errorf("%.40q is not a number", word))
		}
	}
	pos, err := protocol.VecOf(metres)
	c.fail(err)
	return pos
}

func (c *call) name() string {
	name, err := protocol.CheckName(c.word())
	c.fail(err)
	return name
}

func (c *call) box() terrain.Box { return terrain.BoxOf(c.blockPos(), c.blockPos()) }

// path reads some words as a file's name, with or without the quotes that a shell would want.
func (c *call) path(words int) string {
	path := strings.Trim(strings.Join(c.args[:words], " "), `"'`)
	c.args = c.args[words:]
	return files.Expand(path)
}
