package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"terrace.example/terrace/internal/land/cells"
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
	row     *command
}

// errLater is returned by a command that will call done itself.
var errLater = errors.New("answered later")

// author is the name of the player who typed the command, or empty for the operator.
func (c *call) author() string {
	if c.by == nil {
		return ""
	}
	return c.by.Name
}

// cause names the command and its sender, for a warning about the work that it makes.
func (c *call) cause() string { return c.row.name() + " by " + cmp.Or(c.author(), "the console") }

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

func (c *call) dispatch() (string, error) {
	if !c.args.more() {
		return "", errors.New("no command; type help for the list")
	}
	row, err := c.Table.find(c.args.next())
	if err != nil {
		return "", err
	}
	c.row = row
	if err := c.checkPrivilege(); err != nil {
		return "", err
	}
	if !row.takes(len(c.args.words)) {
		return "", fmt.Errorf("usage: %s", row.usage)
	}
	// A run of setblocks is applied in the background. The sender's other commands must see all of them.
	if row.name() != "setblock" {
		c.setter.AwaitApplied()
	}
	return row.run(c)
}

// ask runs a command's work on the lane, and returns its result.
func (c *call) ask(run func(*host.Tx) (string, error)) (string, error) {
	return host.Ask(c.Host, host.RunCommand.For(c.cause()), run)
}

// commit runs a command's work on the lane, and returns an empty result once that is on disk.
func (c *call) commit(run func(*host.Tx) error) (string, error) {
	return "", c.Host.Commit(host.RunCommand.For(c.cause()), run)
}
