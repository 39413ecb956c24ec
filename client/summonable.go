package client

import (
	"slices"

	"terrace.example/terrace/protocol"
)

// Summonable returns the kinds of creature that the command summon takes in this world, sorted.
func (c *Client) Summonable() (names []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, row := range c.link.content.Creatures() {
		kind := protocol.EntityKind(i)
		hasGone := row.Height == 0 // in a reload
		if kind != protocol.Player && kind != protocol.Drop && !row.Missile && !hasGone {
			names = append(names, row.Name)
		}
	}
	slices.Sort(names)
	return names
}
