package client

import (
	"crypto/ed25519"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func printableJournal(j *protocol.Journal) protocol.Journal {
	for i := range j.Pins {
		j.Pins[i].Name = names.Printable(j.Pins[i].Name)
	}
	for i := range j.Guide {
		l := &j.Guide[i]
		l.Name, l.Title, l.Text = names.Printable(l.Name), names.Printable(l.Title), names.Printable(l.Text)
	}
	return *j
}

// Journal returns the player's bed, graves, pins and guide. Its lists must not be changed.
func (c *Client) Journal() protocol.Journal {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.play.journal
}

// WorldKey returns the key of the world that the player is in, which tells it from every other. It changes if they are
// sent to another world. It must not be changed.
func (c *Client) WorldKey() ed25519.PublicKey {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.link.control.Peer
}

// Pin marks a place on the player's map, or moves the pin that has that name. Done is as for [Client.Edit].
func (c *Client) Pin(name string, at terrain.BlockPos, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Pin, Item: name, At: at}, done)
}

// Unpin takes back a [Client.Pin].
func (c *Client) Unpin(name string, done func(error)) {
	c.act(protocol.Act{Deed: protocol.Unpin, Item: name}, done)
}
