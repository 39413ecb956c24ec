package protocol

import "terrace.example/terrace/terrain"

// RequestID pairs a request with its Answer.
type RequestID uint32

// Edit asks to place a block, or to dig by placing air.
type Edit struct {
	ID    RequestID
	At    terrain.BlockPos
	Block string
}

func (m *Edit) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	blockPos(c, &m.At)
	c.text("block", &m.Block)
}

// Say is a line of chat, or a command after a slash.
type Say struct {
	ID   RequestID
	Text string
}

func (m *Say) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	c.text("text", &m.Text)
}

// Answer ends a request. An Edit is answered once it is on disk.
type Answer struct {
	ID RequestID
	// Refusal is the reason, or empty if it was done.
	Refusal string
}

func (m *Answer) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	c.text("refusal", &m.Refusal)
}

// Chat is a line from a player, or from the server if From is empty.
type Chat struct {
	From, Text string
	// Prefix is that of the speaker's rank. To is set if the line is private, and names whom it is for.
	Prefix, To string
}

func (m *Chat) fields(c *codec) {
	c.text("from", &m.From)
	c.text("text", &m.Text)
	if c.ended() {
		return
	}
	c.text("prefix", &m.Prefix)
	c.text("to", &m.To)
}
