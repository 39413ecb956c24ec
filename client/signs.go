package client

import (
	"errors"
	"strings"

	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// WriteSign replaces the text on the front or the back of a sign. It takes four lines of 48 characters, with newlines
// between. Done is as for [Client.Edit].
func (c *Client) WriteSign(at terrain.BlockPos, back bool, text string, done func(error)) {
	c.request(text, func(id protocol.RequestID) protocol.Message {
		return &protocol.WriteSign{ID: id, At: at, Back: back, Text: strings.ToValidUTF8(text, "\ufffd")}
	}, done)
}

// ReadSign gives done what is saved for a sign, or why it cannot be read. Where there is no sign, that is blank.
// Done is not called if the client ends first.
func (c *Client) ReadSign(at terrain.BlockPos, done func(protocol.Sign, error)) {
	c.readSigns([]terrain.BlockPos{at}, func(read []protocol.Sign, err error) {
		if err != nil {
			done(protocol.Sign{}, err)
			return
		}
		done(read[0], nil)
	})
}

// readSigns gives done a sign for each place, or else an error.
func (c *Client) readSigns(places []terrain.BlockPos, done func([]protocol.Sign, error)) {
	var request protocol.RequestID
	c.request("", func(id protocol.RequestID) protocol.Message {
		request = id
		return &protocol.ReadSigns{ID: id, At: places}
	}, func(err error) {
		c.mu.Lock()
		latest := c.signsRead
		c.mu.Unlock()
		if err == nil && (latest.ID != request || len(latest.Read) != len(places)) {
			err = errors.New("the server did not send the signs' text")
		}
		if err != nil {
			done(nil, err)
			return
		}
		read := make([]protocol.Sign, len(places))
		for i, sent := range latest.Read {
			safe := contents.Sign{Front: sent.Front, Back: sent.Back}.Fitted()
			read[i] = protocol.Sign{At: places[i], Front: safe.Front, Back: safe.Back}
		}
		done(read, nil)
	})
}
