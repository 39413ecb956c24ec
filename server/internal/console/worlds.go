package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server/internal/host"
)

// networked makes a command fail in a world that is alone.
func networked(run action) action {
	return func(c *call) (string, error) {
		if !c.Network.Connected() {
			return "", errors.New("this world is in no network; start each server with --nats")
		}
		return run(c)
	}
}

func listWorlds(c *call) (string, error) {
	var rows []string
	for _, w := range c.Network.Worlds() {
		rows = append(rows, fmt.Sprintf("%s (%d)", names.Printable(w.Name), len(w.Players)))
	}
	return strings.Join(rows, "; "), nil
}

func findPlayer(c *call, name string) (string, error) {
	account := names.Account(name)
	for _, w := range c.Network.Worlds() {
		if slices.ContainsFunc(w.Players, func(other string) bool { return names.Account(other) == account }) {
			return names.Printable(w.Name), nil
		}
	}
	return "", host.NotOnline(name)
}

func goToWorld(c *call, world string) (string, error) {
	if c.by == nil {
		return "", errors.New("the console cannot travel; use send NAME WORLD")
	}
	return sendToWorld(c, c.author(), world)
}

func sendToWorld(c *call, name, world string) (string, error) {
	// A player who sends themselves must be answered before their connection ends, and only then.
	leaving := func(traveller *host.Session) {
		if traveller == c.by {
			c.done("", nil)
			c.done = func(string, error) {}
		}
	}
	err := c.Network.Send(name, world, leaving)
	c.done("", err)
	return "", errLater
}
