package client

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// maxInbound bounds each socket's messages that wait for a task. It covers the longest lag.
	maxInbound = 256
	// dueInput is the deadline of the tasks that pass messages on. Being the same for all, it keeps
	// them in order.
	dueInput = 50 * time.Millisecond
)

// listen starts a goroutine for each socket.
func (c *Client) listen(l *link) {
	l.readers.Go(func() {
		inbox := make(chan struct{}, maxInbound)
		err := c.read(l, l.control, inbox, func(m protocol.Message) { c.dispatch(l, m, inbox) })
		// This comes after what has already arrived, which may give a better reason.
		c.afterLag("apply updates", func() {
			if errors.Is(err, errLost) {
				l.lose(err)
			} else {
				c.end(err)
			}
		})
	})
	l.readers.Go(func() {
		inbox := make(chan struct{}, maxInbound)
		err := c.read(l, l.terrain, inbox, func(m protocol.Message) {
			if c.carry(l, m) {
				<-inbox
			} else {
				c.land.receive(m, func() { <-inbox })
			}
		})
		if !errors.Is(err, errLost) {
			c.end(err)
		}
	})
	if l.line == nil {
		return
	}
	inbox := make(chan struct{}, maxInbound)
	l.readers.Go(func() {
		l.line.Serve(func(payload []byte) {
			l.quiet.Store(0)
			message, err := l.decode(payload, transport.Overhead)
			if err == nil && lossy(message) && len(inbox) < cap(inbox) {
				inbox <- struct{}{}
				c.dispatchDatagram(l, message, inbox)
			}
		})
	})
	l.line.Probe()
}

var errLost = errors.New("the connection to the server was lost")

// read passes on a stream's messages, each once it has a place in the inbox.
func (c *Client) read(l *link, stream *transport.Stream, inbox chan struct{}, pass func(protocol.Message)) error {
	for {
		message, size, err := l.receive(stream)
		if errors.Is(err, protocol.ErrMalformed) || errors.Is(err, transport.ErrOversized) {
			return fmt.Errorf("the server sent something wrong: %w", err)
		} else if err != nil {
			return errLost
		}
		if piece, ok := message.(*protocol.Tables); ok && stream == l.control {
			if err := c.gatherTables(l, piece, size); err != nil {
				return unusable(err)
			}
			continue
		}
		if err := l.newest.Load().Translate(message); err != nil {
			return err
		}
		select {
		case inbox <- struct{}{}:
			pass(message)
		case <-l.life.Done():
			return errLost
		}
	}
}

func lossy(message protocol.Message) bool {
	switch message.(type) {
	case *protocol.State, *protocol.Snapshot:
		return true
	}
	return false
}

func (c *Client) loses() bool { return c.config.Loss > 0 && rand.Float64() < c.config.Loss }

func (c *Client) dispatch(from *link, message protocol.Message, inbox chan struct{}) {
	if lossy(message) && c.loses() {
		<-inbox
		return
	}
	c.afterLag("apply updates", func() {
		<-inbox
		c.handle(from, message)
	})
}

// dispatchDatagram is dispatch, but the answer to a key goes ahead of snapshots.
func (c *Client) dispatchDatagram(from *link, message protocol.Message, inbox chan struct{}) {
	if _, answers := message.(*protocol.State); !answers || c.config.Lag > 0 || c.config.Loss > 0 {
		c.dispatch(from, message, inbox)
		return
	}
	c.rt.Submit(runtime.Task{Name: "apply updates", Tier: tierInput, Lane: c.lane, Run: func(*runtime.Turn) {
		<-inbox
		c.handle(from, message)
	}})
}

func (c *Client) afterLag(name string, run func()) {
	start := c.rt.After(c.config.Lag)
	c.rt.Submit(runtime.Task{
		Name: name, Tier: tierInput, Lane: c.lane, NotBefore: start, Deadline: start.Add(dueInput),
		Run: func(*runtime.Turn) { run() },
	})
}

func (c *Client) send(l *link, stream *transport.Stream, message protocol.Message) {
	frame := protocol.Encode(nil, message)
	if c.config.Lag == 0 {
		l.write(stream, frame)
	} else {
		c.afterLag("send after the lag", func() { l.write(stream, frame) })
	}
}

func (l *link) write(stream *transport.Stream, frame []byte) {
	if !stream.Send(frame) {
		l.lose(errors.New("the server has stopped reading"))
	}
}

// sendInput sends the latest steps. The server reads them at once if they are urgent or ask for a reply.
func (c *Client) sendInput(urgent bool) {
	c.self.frame = protocol.Encode(c.self.frame[:0], c.self.input(&c.others.mirror))
	urgent = urgent || c.self.reply
	c.self.reply = false
	if c.loses() {
		return
	}
	if c.config.Lag == 0 {
		c.link.sendInput(c.self.frame, urgent)
		return
	}
	l, frame := c.link, slices.Clone(c.self.frame)
	c.afterLag("send after the lag", func() { l.sendInput(frame, urgent) })
}

func (l *link) sendInput(frame []byte, urgent bool) {
	switch {
	case !l.usingDatagrams():
		l.write(l.control, frame)
	case urgent:
		l.line.Send(frame)
	default:
		l.line.SendRoutine(frame)
	}
}

// probeTurns is how often a client tries whether datagrams pass again.
const probeTurns = protocol.TicksPerSecond / 2

// The path is checked every logTurns, and logged if it has changed. While it goes through a relay, the
// client seeks a direct one every improveTurns, and more often just after joining.
const logTurns, improveTurns = protocol.TicksPerSecond, 10 * protocol.TicksPerSecond

func (c *Client) tendDatagrams() {
	l := c.link
	l.turns++
	if l.turns%logTurns == 0 && l.path() != l.logged {
		level := slog.LevelInfo
		l.logged = l.path()
		if transport.Origin(l.control.RemoteAddr()).Broker == transport.Direct {
			level = slog.LevelDebug
		}
		c.config.Logger.Log(c.life, level, "input and snapshots have a new path", "event", "path", "path", l.logged)
	}
	if l.line == nil {
		return
	}
	quiet := l.quiet.Add(1)
	seeking := l.turns%improveTurns == 0 || l.turns < improveTurns/2 && l.turns%probeTurns == 0
	switch {
	case quiet%probeTurns == 0:
		l.line.Probe()
	case seeking && l.line.Remote().Circuit != 0:
		l.line.Improve()
	}
}
