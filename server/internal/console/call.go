package console

import (
	"errors"
	"fmt"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

// call is one run of a command.
type call struct {
	*Config
	order
	console *Console
	args    args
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

func (c *call) privileges() protocol.Privileges {
	if c.by == nil {
		return protocol.AllPrivileges
	}
	return c.by.Privileges()
}

func (c *call) dispatch() (string, error) {
	if !c.args.more() {
		return "", errors.New("no command; type help for the list")
	}
	row, err := c.Table.find(c.args.next())
	switch {
	case err != nil:
		return "", err
	case !c.privileges().Has(row.needs):
		return "", fmt.Errorf("you do not have the %v privilege, which %s needs", row.needs, row.name())
	case !row.takes(len(c.args.words)):
		return "", fmt.Errorf("usage: %s", row.usage)
	}
	// A run of setblocks is applied in the background. Any other command must see all of them.
	if row.name() != "setblock" {
		c.Host.AwaitSetBlocks()
	}
	return row.run(c)
}

// ask runs a command's work on the lane, and returns its result.
func (c *call) ask(run func(*host.Tx) (string, error)) (string, error) {
	return host.Ask(c.Host, host.RunCommand, run)
}

// commit runs a command's work on the lane, and returns an empty result once that is on disk.
func (c *call) commit(run func(*host.Tx) error) (string, error) {
	return "", c.Host.Commit(host.RunCommand, run)
}

// aside runs work that may take seconds. The operator's console waits for it, as a script's next line may
// count on it. A player's runs by itself, one at a time, so that it holds nobody else up.
func (c *call) aside(run func() error) (string, error) {
	if c.by == nil {
		return "", run()
	}
	wasBusy := c.console.setBusy(c.by, true)
	if wasBusy {
		return "", errors.New("your last command is still running; wait for it")
	}
	c.console.running.Go(func() {
		err := run()
		c.console.setBusy(c.by, false)
		c.done("", err)
	})
	return "", errLater
}

func (c *Console) setBusy(player *host.Session, busy bool) (was bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	was = c.busy[player]
	if busy {
		c.busy[player] = true
	} else {
		delete(c.busy, player)
	}
	return was
}
