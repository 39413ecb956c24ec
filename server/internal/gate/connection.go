package gate

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

const (
	// maxQueued is how many messages from a client's streams may wait for the lane. So a client that floods
	// takes its turn among the others, and no more.
	maxQueued = 4
	// maxChat is the most characters in a line of chat.
	maxChat = 500
)

// connection passes one client's messages to the lane.
type connection struct {
	gate    *Gate
	session *host.Session
	rates   *rates
	// queued holds a token for each message from the streams that waits for the lane.
	queued chan struct{}
}

func newConnection(g *Gate, s *host.Session, r *rates) *connection {
	return &connection{gate: g, session: s, rates: r, queued: make(chan struct{}, maxQueued)}
}

// receive returns a stream's next message. It skips the kinds that a later version has added.
func receive(stream *transport.Stream) (protocol.Message, error) {
	for {
		frame, err := stream.Receive(protocol.MaxClientMessage)
		if err != nil {
			return nil, err
		}
		message, err := protocol.Decode(frame)
		if !errors.Is(err, protocol.ErrUnknownKind) {
			return message, err
		}
	}
}

// read passes a stream's messages to handle until either fails, and then drops the session.
func (c *connection) read(stream *transport.Stream, handle func(protocol.Message) error) {
	for {
		message, err := receive(stream)
		if err == nil {
			err = handle(message)
		} else if !errors.Is(err, transport.ErrOversized) && !errors.Is(err, protocol.ErrMalformed) {
			c.session.Dismiss("the connection closed", true) // the other stream may still carry this
			return
		}
		if err != nil {
			c.session.Drop(err.Error())
			return
		}
	}
}

// inTurn has the lane act on a stream's message, unless the session has ended by then. It blocks the
// stream while too many wait.
func (c *connection) inTurn(task host.Task, run func(*host.Tx, *host.Player)) error {
	select {
	case c.queued <- struct{}{}:
	case <-c.gate.ctx.Done():
		return host.ErrStopping
	}
	c.gate.config.Host.Do(task.For(c.session.Name), func(tx *host.Tx) {
		<-c.queued
		if p := tx.PlayerOf(c.session); p != nil && !p.Dropped() {
			run(tx, p)
		}
	})
	return nil
}

func (c *connection) receiveControl(message protocol.Message) error {
	switch m := message.(type) {
	case *protocol.Input:
		allowed := c.session.CountInput(c.gate.config.Runtime.Now())
		if !allowed {
			return nil
		}
		return c.inTurn(host.ApplyInput, func(tx *host.Tx, p *host.Player) { tx.Steer(p, m) })
	case *protocol.Edit:
		return c.inTurn(host.ApplyEdit, func(tx *host.Tx, p *host.Player) {
			c.edit(tx, p, m.ID, 1, sim.Edit{By: p.ID(), Edit: *m})
		})
	case *protocol.Act:
		c.rates.awaitBlocks(c.gate.ctx, m.Deed)
		return c.inTurn(host.ApplyEdit, func(tx *host.Tx, p *host.Player) {
			c.edit(tx, p, m.ID, costOf(m), sim.Act{By: p.ID(), Act: *m})
		})
	case *protocol.Copy:
		return c.inTurn(host.PassOnChat, func(tx *host.Tx, p *host.Player) { c.useTool(tx, p, m.ID, m) })
	case *protocol.Paste:
		return c.inTurn(host.PassOnChat, func(tx *host.Tx, p *host.Player) { c.useTool(tx, p, m.ID, m) })
	case *protocol.WriteSign:
		return c.inTurn(host.ApplyEdit, func(tx *host.Tx, p *host.Player) { c.writeSign(tx, p, m) })
	case *protocol.FormAnswer:
		return c.inTurn(host.PassOnChat, func(tx *host.Tx, p *host.Player) { c.answerForm(tx, p, m) })
	case *protocol.ReadSigns:
		c.readSigns(m)
		return nil
	case *protocol.WantSound:
		allowed := c.rates.take(c.rates.sounds, 1)
		if !allowed {
			return nil
		}
		return c.inTurn(host.SendSound, func(tx *host.Tx, p *host.Player) { tx.SendSound(p, m) })
	case *protocol.Ping:
		c.session.Pong(m, c.gate.config.Runtime.Now())
		return nil
	case *protocol.Say:
		return c.inTurn(host.PassOnChat, func(tx *host.Tx, p *host.Player) {
			if refusal := c.say(tx, p, m); refusal != "" {
				tx.Refuse(p, m.ID, refusal)
			}
		})
	}
	return fmt.Errorf("%T does not belong on the control stream", message)
}

// edit applies what a player asks for, if it is within the rate of edits.
func (c *connection) edit(tx *host.Tx, p *host.Player, request protocol.RequestID, cost int, command sim.Command) {
	allowed := c.rates.take(c.rates.edits, cost)
	if !allowed {
		tx.Refuse(p, request, "you are editing too fast; wait a moment")
		return
	}
	if act, ok := command.(sim.Act); ok {
		c.rates.spendBlocks(tx.World().Size(act))
		if c.followsCommands(tx, act) {
			c.useTool(tx, p, request, &act.Act)
			return
		}
	}
	tx.Submit(command)
}

// writeSign treats text as chat: it counts against that rate, and a muted player may only wipe a sign.
func (c *connection) writeSign(tx *host.Tx, p *host.Player, m *protocol.WriteSign) {
	if muted := p.Standing().CheckVoice(); muted != nil && m.Text != "" {
		tx.Refuse(p, m.ID, muted.Error())
		return
	}
	allowed := c.rates.take(c.rates.chat, 1)
	if !allowed {
		tx.Refuse(p, m.ID, "you are writing too fast; wait a moment")
		return
	}
	tx.Submit(sim.WriteSign{By: p.ID(), WriteSign: *m})
}

func (c *connection) answerForm(tx *host.Tx, p *host.Player, m *protocol.FormAnswer) {
	allowed := c.rates.take(c.rates.answers, 1)
	if !allowed {
		tx.Refuse(p, m.ID, "you are answering too fast; wait a moment")
		return
	}
	tx.Submit(sim.AnswerForm{By: p.ID(), FormAnswer: *m})
}

func (c *connection) readSigns(m *protocol.ReadSigns) {
	allowed := c.rates.take(c.rates.signs, max(len(m.At), 1))
	if !allowed {
		c.session.Send(&protocol.Answer{ID: m.ID, Refusal: "you are reading signs too fast; wait a moment"})
		return
	}
	c.gate.config.Host.ReadSigns(c.session, m)
}

// followsCommands reports whether a deed must wait its turn among the player's commands. An undo or a redo must if the
// edit that it takes back is a bulk edit, or may be one by then.
func (c *connection) followsCommands(tx *host.Tx, act sim.Act) bool {
	takesBack := act.Deed == protocol.Undo || act.Deed == protocol.Redo
	return takesBack && (c.gate.config.Tools.Busy(c.session) || tx.World().LastBulkEdit(act.By, act.Deed) != 0)
}

const busyWithCommands = "the server is busy with other commands; try again"

// useTool passes on a request that counts as a command.
func (c *connection) useTool(tx *host.Tx, p *host.Player, request protocol.RequestID, asked protocol.Message) {
	allowed := c.rates.take(c.rates.chat, 1)
	if !allowed {
		tx.Refuse(p, request, "you are editing too fast; wait a moment")
		return
	}
	queued := c.gate.config.Tools.OfferTool(c.session, asked)
	if !queued {
		tx.Refuse(p, request, busyWithCommands)
	}
}

// say passes on a line of chat or a command, or returns why not.
func (c *connection) say(tx *host.Tx, p *host.Player, m *protocol.Say) (refusal string) {
	text := strings.TrimSpace(names.Printable(m.Text))
	if text == "" {
		return "there is nothing to say"
	}
	if utf8.RuneCountInString(text) > maxChat {
		return fmt.Sprintf("a line of chat holds at most %d characters", maxChat)
	}
	line, isCommand := strings.CutPrefix(text, "/")
	cost := 1
	if isCommand {
		cost = c.gate.config.Cost(line)
	}
	allowed := c.rates.take(c.rates.chat, cost)
	if !allowed {
		return "you are sending chat too fast; wait a moment"
	}
	if !isCommand {
		if muted := p.Standing().CheckVoice(); muted != nil {
			return muted.Error()
		}
		tx.Submit(sim.Say{By: p.ID(), Say: protocol.Say{ID: m.ID, Text: text}})
		return ""
	}
	queued := c.gate.config.Command(c.session, m.ID, line)
	if !queued {
		return busyWithCommands
	}
	return ""
}

func (c *connection) receiveTerrain(message protocol.Message) error {
	switch m := message.(type) {
	case *protocol.Want:
		return c.want(m)
	case *protocol.Piece, *protocol.Receipt:
		c.gate.config.Tools.Carry(c.session, m)
		return nil
	}
	return fmt.Errorf("%T does not belong on the terrain stream", message)
}

func (c *connection) want(want *protocol.Want) error {
	// Requests past the rate wait instead of being refused, as a client cannot do without its cells.
	if err := c.rates.cells.WaitN(c.gate.ctx, max(len(want.Add), 1)); err != nil {
		return host.ErrStopping
	}
	return c.session.Feed.Want(want)
}
