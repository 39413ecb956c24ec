package console

import (
	"errors"
	"fmt"
	"slices"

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
	return c.tellList("Worlds, and how many are in each:", rows, "No world can be reached just now."), nil
}

func findPlayer(c *call, name string) (string, error) {
	account := names.Account(name)
	for _, w := range c.Network.Worlds() {
		if slices.ContainsFunc(w.Players, func(other string) bool { return names.Account(other) == account }) {
			c.tell("%s is in %s.", name, w.Name)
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
	answered := false
	leaving := func(traveller *host.Session) {
		if traveller == c.by {
			c.done("", nil)
			answered = true
		}
	}
	c.tell("%s is on the way to %s.", name, world)
	err := c.Network.Send(name, world, leaving)
	if answered {
		return "", errLater
	}
	return "", err
}
