package client

import (
	"fmt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxRequests bounds the edits and lines of chat that wait for an answer.
const maxRequests = 4096

// request sends the message that build returns. Build is called with mu held.
func (c *Client) request(text string, build func(protocol.RequestID) protocol.Message, done func(error)) {
	c.mu.Lock()
	err := c.unreachable()
	switch {
	case c.config.Spectate:
		err = ErrSpectating
	case err != nil:
	case len(text) > protocol.MaxText:
		err = fmt.Errorf("the text is longer than the limit of %d bytes", protocol.MaxText)
	case len(c.requests) >= maxRequests:
		err = fmt.Errorf("%d requests are already waiting for the server", maxRequests)
	default:
		// The server judges a request by where the player is, so it gets the latest steps first.
		c.advance(c.rt.Now())
		if c.self.body != c.self.sentBody {
			c.sendInput(true)
		}
		c.requestID++
		c.requests[c.requestID] = done
		c.send(c.link, c.link.control, build(c.requestID))
	}
	c.mu.Unlock()
	if err != nil && done != nil {
		done(err)
	}
}

// Edit places a block, or digs by placing "air". Done, if set, is told when the edit is on the
// server's disk, or why it was refused or is in doubt; it is not called if the client ends first.
// If the edit looks possible, the client shows the block at once, and takes it back before done is told of
// a refusal. For a dig in survival, which takes time, [Client.Dig] does that.
func (c *Client) Edit(at terrain.BlockPos, block string, done func(error)) {
	c.request(block, func(id protocol.RequestID) protocol.Message {
		known, err := c.play.catalogue.BlockNamed(block)
		takesTime := known == terrain.Air && c.play.mode == game.Survival
		if err == nil && !takesTime {
			c.guess(id, at, known)
		}
		return &protocol.Edit{ID: id, At: at, Block: names.Printable(block)}
	}, done)
}

// Say sends a line of chat, or a command after a slash. Done is as for [Client.Edit].
func (c *Client) Say(text string, done func(error)) {
	c.request(text, func(id protocol.RequestID) protocol.Message {
		return &protocol.Say{ID: id, Text: names.Printable(text)}
	}, done)
}
