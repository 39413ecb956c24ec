package client

import (
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// ErrPaused is why a move is refused while the world is paused.
var ErrPaused = errors.New("the world is paused")

// maxOnline bounds the names that a server can make a client keep.
const maxOnline = 100_000

// notices is what the server has said of itself and of the player's rights there.
type notices struct {
	clock       protocol.Clock
	rights      protocol.Rights
	online      []string // sorted
	locatable   []string
	whereabouts protocol.Whereabouts
	// These are replaced, and never changed.
	areas   []protocol.Area
	friends []protocol.Friend
}

func (n *notices) showAreas(areas []protocol.Area) {
	for i := range areas {
		areas[i].Name, areas[i].Owner = names.Printable(areas[i].Name), names.Printable(areas[i].Owner)
	}
	n.areas = areas
}

func (n *notices) showFriends(friends []protocol.Friend) {
	for i := range friends {
		friends[i].Name = names.Printable(friends[i].Name)
	}
	n.friends = friends
}

func (n *notices) stepPeriod() time.Duration {
	return time.Second / (protocol.StepsPerTick * time.Duration(n.clock.Rate))
}

func (n *notices) takeRoster(roster *protocol.Roster) {
	for _, name := range roster.Left {
		if i, ok := slices.BinarySearch(n.online, name); ok {
			n.online = slices.Delete(n.online, i, i+1)
		}
	}
	for _, name := range roster.Joined {
		i, listed := slices.BinarySearch(n.online, name)
		if !listed && len(n.online) < maxOnline && len(name) <= utf8.UTFMax*names.MaxName {
			n.online = slices.Insert(n.online, i, name)
		}
	}
}

func printable(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = names.Printable(text)
	}
	return safe
}

// Paused reports whether the world is paused.
func (c *Client) Paused() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.notices.clock.Paused
}

// Privileges returns what the player may do.
func (c *Client) Privileges() protocol.Privileges {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.notices.rights.Privileges
}

// Commands returns the usage of each command that the player may type, such as "tp NAME X Y Z".
func (c *Client) Commands() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return printable(c.notices.rights.Commands)
}

// Locatable returns the kinds of landmark and biome that the command locate takes in this world.
func (c *Client) Locatable() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return printable(c.notices.locatable)
}

// Online returns the names of all in the world, sorted. It is up to half a second old.
func (c *Client) Online() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return printable(c.notices.online)
}

// Border returns the square that the player cannot leave.
func (c *Client) Border() protocol.Border {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.self.mover.Border
}

// Areas returns those nearby, while the player has the borders command on. They must not be changed.
func (c *Client) Areas() []protocol.Area {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.notices.areas
}

// Friends returns where the player's friends were up to a second ago, at any distance. It must not be changed.
func (c *Client) Friends() []protocol.Friend {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.notices.friends
}

// TimeOfDay returns the part of the day that has passed since midnight, from 0 to 1.
func (c *Client) TimeOfDay() float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	clock := &c.notices.clock
	ticks := float64(clock.DayTick)
	if !clock.Paused {
		beats := max(c.others.serverTime(c.rt.Now())-float64(clock.Beat), 0)
		ticks += beats * float64(clock.Rate) / protocol.TicksPerSecond
	}
	days := ticks / protocol.DayTicks
	return days - float64(int64(days))
}
