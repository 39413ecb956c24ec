package client

import (
	"errors"
	"slices"
	"time"

	"terrace.example/terrace/protocol"
)

// ErrPaused is why a move is refused while the world is paused.
var ErrPaused = errors.New("the world is paused")

// maxOnline bounds the names that a server can make a client keep.
const maxOnline = 100_000

// standing is what the server has said of itself and of the player's rights there.
type standing struct {
	clock       protocol.Clock
	rights      protocol.Rights
	online      []string // sorted
	whereabouts protocol.Whereabouts
}

func (s *standing) stepPeriod() time.Duration {
	return time.Second / (protocol.StepsPerTick * time.Duration(s.clock.Rate))
}

func (s *standing) update(roster *protocol.Roster) {
	for _, name := range roster.Left {
		if i, ok := slices.BinarySearch(s.online, name); ok {
			s.online = slices.Delete(s.online, i, i+1)
		}
	}
	for _, name := range roster.Joined {
		if i, ok := slices.BinarySearch(s.online, name); !ok && len(s.online) < maxOnline && len(name) <= 4*protocol.MaxName {
			s.online = slices.Insert(s.online, i, name)
		}
	}
}

func printable(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = protocol.Printable(text)
	}
	return safe
}

// Paused reports whether the world is paused.
func (c *Client) Paused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.standing.clock.Paused
}

// Privileges returns what the player may do.
func (c *Client) Privileges() protocol.Privileges {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.standing.rights.Privileges
}

// Commands returns the usage of each command that the player may type, such as "tp NAME X Y Z".
func (c *Client) Commands() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return printable(c.standing.rights.Commands)
}

// Online returns the names of all in the world, sorted. It is up to half a second old.
func (c *Client) Online() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return printable(c.standing.online)
}

// TimeOfDay returns the part of the day that has passed since midnight, from 0 to 1.
func (c *Client) TimeOfDay() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	clock := &c.standing.clock
	ticks := float64(clock.DayTick)
	if !clock.Paused {
		ticks += max(c.others.serverTime(c.rt.Now())-float64(clock.Beat), 0) * float64(clock.Rate) / protocol.TicksPerSecond
	}
	days := ticks / protocol.DayTicks
	return days - float64(int64(days))
}
