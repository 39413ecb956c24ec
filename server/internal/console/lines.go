package console

import (
	"errors"
	"fmt"
	"time"

	"terrace.example/terrace/internal/net/transfer"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

const (
	// maxLines is how many clips may be on their way at once. A player has one at most, as their commands take turns.
	maxLines = 8
	// A clip is given up after lineSilence with no word from its client, or after lineTime in all.
	lineSilence, lineTime = 20 * time.Second, 5 * time.Minute
)

// OfferTool queues a player's copy, paste, undo or redo among their commands, and reports whether there was room. It
// answers the request itself.
func (c *Console) OfferTool(by *host.Session, asked protocol.Message) bool {
	o := order{by: by}
	corners := func(b terrain.Box) string { return fmt.Sprint(b.Min, " ", b.Max) }
	o.answer = func(result outcome) { answerPlayer(by, o.request, result) }
	switch m := asked.(type) {
	case *protocol.Copy:
		o.request, o.line = m.ID, "copy "+corners(m.Box)
		o.tool = &row{usage: "copy", needs: filler, run: func(c *call) (string, error) { return copyFor(c, m.Box) }}
	case *protocol.Paste:
		o.request, o.line = m.ID, "paste "+corners(m.Box)
		o.tool = &row{usage: "paste", needs: filler, run: func(c *call) (string, error) { return pasteFor(c, m) }}
	case *protocol.Act:
		o.request, o.line = m.ID, m.Deed.String()
		o.tool = &row{usage: o.line, run: func(c *call) (string, error) { return takeBack(c, m.Deed) }}
		o.answer = func(result outcome) { by.Send(result.answer(m.ID)) }
	}
	return c.enqueue(o)
}

// Busy reports whether a player has a command that is running or waiting.
func (c *Console) Busy(by *host.Session) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, running := c.queues[by.Account]
	return running
}

// Carry passes a piece or a receipt to the command that waits for it. If none does, it is dropped. It blocks while
// that command is behind.
func (c *Console) Carry(by *host.Session, part protocol.Message) {
	c.mu.Lock()
	l := c.lines[by]
	c.mu.Unlock()
	if l != nil {
		select {
		case l.inbox <- part:
		case <-l.closed:
		}
	}
}

// line carries one command's clip over its player's terrain stream.
type line struct {
	call   *call
	inbox  chan protocol.Message
	closed chan struct{}
	until  time.Time
}

func (c *call) openLine() (*line, error) {
	c.console.mu.Lock()
	defer c.console.mu.Unlock()
	if len(c.console.lines) == maxLines {
		return nil, errors.New("the server is busy with other players' copies and pastes; try again")
	}
	l := &line{call: c, inbox: make(chan protocol.Message, transfer.Window), closed: make(chan struct{})}
	c.console.lines[c.by] = l
	return l, nil
}

func (l *line) close() {
	close(l.closed)
	l.call.console.mu.Lock()
	defer l.call.console.mu.Unlock()
	delete(l.call.console.lines, l.call.by)
}

var errSlowLine = errors.New("the blocks took too long to travel; try again, or with fewer")

// next waits for the client's next message.
func (l *line) next() (protocol.Message, error) {
	if l.until.IsZero() {
		l.until = time.Now().Add(lineTime)
	}
	select {
	case part := <-l.inbox:
		return part, nil
	case <-time.After(min(lineSilence, time.Until(l.until))):
		return nil, errSlowLine
	case <-l.call.by.Ended():
		return nil, host.NotOnline(l.call.by.Name)
	case <-l.call.console.ctx.Done():
		return nil, host.ErrStopping
	}
}

func (l *line) send(encoded []byte) error {
	out := transfer.Sender{ID: l.call.request, Bytes: encoded}
	for have := uint32(0); int(have) < len(encoded); {
		for _, piece := range out.After(have) {
			l.call.by.Feed.Send(piece)
		}
		part, err := l.next()
		if err != nil {
			return err
		}
		if receipt, ok := part.(*protocol.Receipt); ok && receipt.ID == out.ID {
			have = receipt.Have
		}
	}
	return nil
}

func (l *line) receive() ([]byte, error) {
	var in transfer.Receiver
	l.call.by.Feed.Send(&protocol.Receipt{ID: l.call.request})
	for !in.Complete() {
		part, err := l.next()
		if err != nil {
			return nil, err
		}
		piece, ok := part.(*protocol.Piece)
		if !ok || piece.ID != l.call.request { // what is left of a paste that was refused
			continue
		}
		receipt, err := in.Add(piece)
		if err != nil {
			return nil, err
		}
		l.call.by.Feed.Send(receipt)
	}
	return in.Bytes, nil
}
