package client

import (
	"errors"
	"fmt"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// handle acts on a message from the control stream or a datagram.
func (c *Client) handle(from *link, message protocol.Message) {
	if from.lost() != nil {
		return
	}
	var answered func(error)
	var refused error
	var halted []waiter
	c.mu.Lock()
	c.silent = 0
	switch m := message.(type) {
	case *protocol.State:
		c.takeState(m)
	case *protocol.Snapshot:
		if m.State != nil {
			c.takeState(m.State)
		} else if m.Epoch == c.self.epoch {
			c.self.missing = missing{}
		}
		c.self.agree(m.Epoch, m.Agreed)
		c.others.apply(m, &c.self, c.rt.Now())
	case *protocol.BlockChanged:
		c.land.change(m)
	case *protocol.Clock:
		c.advance(c.rt.Now())
		c.notices.clock = *m
		if c.config.Spectate { // it has no snapshots to keep time by
			c.others.synchronise(m.Beat, c.rt.Now())
		}
		c.self.nextStep = min(c.self.nextStep, c.rt.After(protocol.StepPeriod))
		if m.Paused {
			halted = c.self.waiters
			c.self.waiters = nil
		}
	case *protocol.Belongings:
		c.play.belongings = *m
	case *protocol.Journal:
		c.play.journal = printableJournal(m)
	case *protocol.Vitals:
		c.advance(c.rt.Now())
		c.play.vitals = *m
		c.play.vitals.Death = names.Printable(m.Death)
	case *protocol.Rights:
		c.notices.rights = *m
	case *protocol.Terms:
		c.advance(c.rt.Now())
		c.play.mode = m.Mode
		c.self.mover.Border = m.Border
	case *protocol.Areas:
		c.notices.showAreas(m.Near)
	case *protocol.Friends:
		c.notices.showFriends(m.Online)
	case *protocol.Display:
		c.displayed.change(m)
	case *protocol.Cues:
		c.displayed.cue(m)
	case *protocol.SoundData:
		c.sounds.receive(m)
	case *protocol.Form:
		forms.MakePrintable(m)
		c.play.form = m
	case *protocol.FormClosed:
		c.play.form = nil
	case *protocol.Signs:
		c.signsRead = *m
	case *protocol.SignsChanged:
		c.nearSigns.doubt(func(cell terrain.CellPos) bool { return cell == m.Cell })
	case *protocol.Ping:
		c.send(from, from.control, m)
	case *protocol.Roster:
		c.notices.takeRoster(m)
	case *protocol.Whereabouts:
		c.notices.whereabouts = *m
	case *protocol.Answer:
		c.land.answered(m.ID)
		answered = c.requests[m.ID]
		if m.Refusal != "" {
			refused = errors.New(names.Printable(m.Refusal))
		}
		delete(c.requests, m.ID)
	case *protocol.Goodbye:
		err := fmt.Errorf("disconnected: %s", names.Printable(m.Reason))
		if m.Rejoin {
			from.lose(err)
		} else {
			c.end(refusal{err})
		}
	}
	confirmed := c.self.takeConfirmed()
	c.mu.Unlock()
	for _, w := range confirmed {
		w.done(nil)
	}
	for _, w := range halted {
		w.done(ErrPaused)
	}
	if answered != nil {
		answered(refused)
	}
	if line, ok := message.(*protocol.Chat); ok {
		c.chat(*line)
	}
}

func (c *Client) takeState(state *protocol.State) {
	if state.Hurried {
		c.self.nextStep = c.self.nextStep.Add(c.notices.stepPeriod())
	}
	c.self.correct(state, &c.cells)
	c.land.follow(&c.self.body)
}

func (c *Client) chat(line protocol.Chat) {
	if c.config.OnChat != nil {
		safe := names.Printable
		c.config.OnChat(protocol.Chat{
			From: safe(line.From), Text: safe(line.Text), Prefix: safe(line.Prefix), To: safe(line.To),
		})
	}
}
