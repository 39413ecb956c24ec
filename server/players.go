package server

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

func playerCommands() []command {
	return []command{
		{"list", 0, "name those who are online", (*Server).list},
		{"tp NAME X Y Z", protocol.MayTeleport, "move a player", (*Server).teleport},
		{"where NAME", protocol.MayTeleport, "give a player's position", (*Server).where},
		{"give NAME ITEM [COUNT]", protocol.MayAdmin, "put items in a player's inventory", (*Server).give},
		{"say TEXT...", protocol.MayModerate, "tell everyone something, as the server", (*Server).broadcast},
	}
}

// query runs a part of a command on the lane.
func (s *Server) query(run func() (string, error)) (string, error) {
	return s.onLaneUntilDone(func(done func(string, error)) { done(run()) })
}

// onLaneUntilDone starts a part of a command on the lane, and waits until it is done.
func (s *Server) onLaneUntilDone(start func(done func(string, error))) (string, error) {
	o, err := ask(s, "run a command", func(answer func(outcome)) {
		start(func(result string, err error) { answer(outcome{result, err}) })
	})
	return o.result, cmp.Or(err, o.err)
}

// withPlayer runs use on the lane, with the player of a name.
func (s *Server) withPlayer(name string, use func(*session) (string, error)) (string, error) {
	return s.query(func() (string, error) {
		if p := s.accounts[protocol.Account(name)]; p != nil {
			return use(p)
		}
		return "", notOnline(name)
	})
}

func (s *Server) teleport(c *call) (string, error) {
	name, to := c.word(), c.position()
	if c.err != nil {
		return "", c.err
	}
	return s.withPlayer(name, func(p *session) (string, error) {
		if c.by != nil && s.world.Clock().Paused {
			return "", errors.New(sim.PausedReason)
		}
		return "", refused(s.apply(sim.Teleport{ID: p.entity.ID, To: to}))
	})
}

func (s *Server) where(c *call) (string, error) {
	return s.withPlayer(c.word(), func(p *session) (string, error) {
		var words []string
		for _, l := range p.entity.Body.Pos {
			words = append(words, strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(l.Metres(), 'f', 3, 64), "0"), "."))
		}
		return strings.Join(words, " "), nil
	})
}

func (s *Server) list(*call) (string, error) { return strings.Join(s.names(), " "), nil }

func (s *Server) names() (names []string) {
	for _, p := range s.Players() {
		names = append(names, p.Name)
	}
	return names
}

func (s *Server) broadcast(c *call) (string, error) {
	return s.query(func() (string, error) {
		s.notify(nil, c.rest())
		return "", nil
	})
}

func (s *Server) give(c *call) (string, error) {
	name, count := c.word(), 1
	item, err := s.catalogue.ItemNamed(c.word())
	if most := game.InventorySlots * item.StackLimit(); c.more() {
		count, _ = strconv.Atoi(c.word())
		if count < 1 || count > most {
			c.fail(fmt.Errorf("the count of %s is from 1 to %d", item.Name, most))
		}
	}
	if err := cmp.Or(err, c.err); err != nil {
		return "", err
	}
	return "", s.applySavedTo(name, func(p *session) sim.Command { return sim.Give{ID: p.entity.ID, Item: item.Name, Count: count} })
}

// applySavedTo is applySaved, for a command about the player of a name.
func (s *Server) applySavedTo(name string, command func(*session) sim.Command) error {
	failure, err := ask(s, "run a command", func(answer func(error)) {
		if p := s.accounts[protocol.Account(name)]; p == nil {
			answer(notOnline(name))
		} else {
			s.apply(command(p))
			s.whenSaved(answer)
		}
	})
	return cmp.Or(err, failure)
}

func notOnline(name string) error { return fmt.Errorf("nobody called %.40q is online", name) }
