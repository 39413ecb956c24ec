package client

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/net/transfer"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// shipment is the clip of a request, on its way in or out. The client's mu guards it.
type shipment struct {
	in  *transfer.Receiver
	out *transfer.Sender
}

// Copy reads the blocks of a box, and what its chests and signs hold, for a player who may fill. Done is given them as
// a clip, whose bytes docs/protocol.md describes, or else why not. It is not called if the client ends first.
func (c *Client) Copy(box terrain.Box, done func(copied []byte, err error)) {
	in := new(transfer.Receiver)
	build := func(id protocol.RequestID) (protocol.Message, shipment) {
		return &protocol.Copy{ID: id, Box: box}, shipment{in: in}
	}
	c.ship(build, func(err error) {
		if err == nil && !in.Complete() {
			err = errors.New("the server did not send all of the blocks")
		}
		switch {
		case done == nil:
		case err != nil:
			done(nil, err)
		default:
			done(in.Bytes, nil)
		}
	})
}

// Paste puts a clip in the world with its lowest corner at a place, all of it or none, for a player who may fill.
// Unless air is set, the clip's air leaves the world's blocks alone. Done is as for [Client.Edit].
func (c *Client) Paste(copied []byte, at terrain.BlockPos, air bool, done func(error)) {
	size, err := clip.ReadSize(copied)
	switch {
	case len(copied) > protocol.MaxClip:
		err = transfer.ErrTooLarge
	case !at.InWorld():
		err = errors.New("that place is outside the world")
	}
	if err != nil {
		if done != nil {
			done(err)
		}
		return
	}
	copied = slices.Clone(copied)
	c.ship(func(id protocol.RequestID) (protocol.Message, shipment) {
		out := &transfer.Sender{ID: id, Bytes: copied}
		return &protocol.Paste{ID: id, Box: size.At(at), Air: air}, shipment{out: out}
	}, done)
}

// ship makes a request that has a clip, and keeps that until the request is answered.
func (c *Client) ship(build func(protocol.RequestID) (protocol.Message, shipment), done func(error)) {
	var request protocol.RequestID
	c.request("", func(id protocol.RequestID) protocol.Message {
		message, s := build(id)
		request = id
		c.shipments[id] = s
		return message
	}, func(err error) {
		c.mu.Lock()
		delete(c.shipments, request)
		c.mu.Unlock()
		if done != nil {
			done(err)
		}
	})
}

// carry acts on a message of the terrain stream if it is part of a shipment, and reports whether it was.
func (c *Client) carry(l *link, message protocol.Message) bool {
	switch m := message.(type) {
	case *protocol.Piece:
		c.mu.Lock()
		defer c.mu.Unlock()
		if in := c.shipments[m.ID].in; in != nil {
			if receipt, err := in.Add(m); err == nil { // otherwise the server gives up, and answers
				c.send(l, l.terrain, receipt)
			}
		}
	case *protocol.Receipt:
		c.mu.Lock()
		defer c.mu.Unlock()
		if out := c.shipments[m.ID].out; out != nil {
			for _, piece := range out.After(m.Have) {
				c.send(l, l.terrain, piece)
			}
		}
	default:
		return false
	}
	return true
}
