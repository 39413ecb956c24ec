package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// call is one run of a command.
type call struct {
	*Config
	order
	console *Console
	setter  *host.Setter
	args    args
	row     *row
	// undoable is set while it makes a bulk edit that a player could undo.
	undoable *sim.Undoable
	// forMod is set if it makes a mod's fill or copy, which nobody has typed.
	forMod *mods.Bulk
	// See answers.go for these two.
	prose  []string
	remark string
}

func (c *Console) newCall(o order, setter *host.Setter) *call {
	call := &call{Config: &c.config, console: c, order: o, setter: setter}
	call.args = args{
		words: strings.Fields(strings.TrimPrefix(o.line, "/")), known: c.config.Host.Catalogue(),
		from: call.author(), locate: call.locate,
	}
	return call
}

// done ends the command. It is called once, on any goroutine, and does not block.
func (c *call) done(result string, err error) {
	o := outcome{result: result, err: err}
	if err == nil { // after a failure, a callback that was given up on may still be adding to it
		o.prose, o.remark = c.prose, c.remark
	}
	c.logCommand(o)
	c.answer(o)
}

// errLater is returned by a command that will call done itself.
var errLater = errors.New("answered later")

// author is the name of the player who typed the command, or in whose name a mod acts. It is empty for the operator.
func (c *call) author() string {
	if c.forMod != nil {
		return c.forMod.Player
	}
	if c.by == nil {
		return ""
	}
	return c.by.Name
}

// cause names the command and its sender, for a warning about the work that it makes.
func (c *call) cause() string {
	if c.forMod != nil {
		return c.row.name() + " by " + c.forMod.Author
	}
	return c.row.name() + " by " + cmp.Or(c.author(), "the console")
}

// context ends when the server stops, and puts the work that is done under it down to this command.
func (c *call) context() context.Context { return cells.WithCause(c.console.ctx, c.cause()) }

func (c *call) privileges() protocol.Privileges {
	if c.by == nil {
		return protocol.AllPrivileges
	}
	return c.by.Privileges()
}

func (c *call) checkPrivilege() error {
	if !c.privileges().Has(c.row.needs) {
		return fmt.Errorf("you do not have the %v privilege, which %s needs", c.row.needs, c.row.name())
	}
	return nil
}

// chooseRow finds the form that the command is to run, or returns why it may not.
func (c *call) chooseRow() error {
	if c.tool != nil {
		c.row = c.tool
		return c.checkPrivilege()
	}
	if !c.args.more() {
		return errors.New("no command; type help for the list")
	}
	forms, err := c.Table.find(c.args.next())
	if err != nil {
		return err
	}
	row, words, misused := forms.choose(c.args.words, c.privileges())
	c.row, c.args.words = row, words
	return cmp.Or(c.checkPrivilege(), misused)
}

func (c *call) dispatch() (string, error) {
	if err := c.chooseRow(); err != nil {
		return "", err
	}
	// A run of setblocks is applied in the background. The sender's other commands must see all of them.
	if c.row.name() != "setblock" {
		c.setter.AwaitApplied()
	}
	return c.row.run(c)
}

// ask runs a command's work on the lane, and returns its result.
func (c *call) ask(run func(*host.Tx) (string, error)) (string, error) {
	return host.Ask(c.Host, host.RunCommand.For(c.cause()), run)
}

// commit runs a command's work on the lane, and returns an empty result once that is on disk.
func (c *call) commit(run func(*host.Tx) error) (string, error) {
	return "", c.Host.Commit(host.RunCommand.For(c.cause()), run)
}

// commitWithResult is commit for work that has a result.
func (c *call) commitWithResult(run func(*host.Tx) (string, error)) (string, error) {
	var result string
	_, err := c.commit(func(tx *host.Tx) (err error) {
		result, err = run(tx)
		return err
	})
	if err != nil {
		return "", err
	}
	return result, nil
}

// player returns the one who typed the command.
func (c *call) player(tx *host.Tx) (*host.Player, error) {
	if c.by == nil {
		return nil, errors.New("only a player can do that, in chat")
	}
	if p := tx.PlayerOf(c.by); p != nil {
		return p, nil
	}
	return nil, host.NotOnline(c.by.Name)
}

// playerWork is a command's work on the lane, for one player.
type playerWork func(*host.Tx, *host.Player) error

// asPlayer gives some work the sender's player.
func (c *call) asPlayer(tx *host.Tx, run playerWork) error {
	p, err := c.player(tx)
	if err != nil {
		return err
	}
	return run(tx, p)
}

func (c *call) askAsPlayer(run playerWork) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) { return "", c.asPlayer(tx, run) })
}

func (c *call) commitAsPlayer(run playerWork) (string, error) {
	return c.commit(func(tx *host.Tx) error { return c.asPlayer(tx, run) })
}

// askAbout gives some work the player of a name.
func (c *call) askAbout(name string, run playerWork) (string, error) {
	return c.ask(func(tx *host.Tx) (string, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return "", err
		}
		return "", run(tx, p)
	})
}

func (c *call) locate(name string) (protocol.Vec, error) {
	return host.Ask(c.Host, host.RunCommand, func(tx *host.Tx) (protocol.Vec, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return protocol.Vec{}, err
		}
		return p.Pos(), nil
	})
}
