package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
)

// networking is the server's part in a network of worlds.
type networking struct {
	node *cluster.Node // nil without NATS
	chat chan protocol.Chat
	// receiving lets one goroutine at a time handle the things that have come.
	receiving sync.Mutex
}

// maxShared bounds the chat that waits for NATS.
const maxShared = 1024

func networkCommands() []command {
	return []command{
		{"worlds", 0, "list the worlds of the network, with how many are in each", networked((*Server).listWorlds)},
		{"find NAME", 0, "name the world that a player is in", networked((*Server).find)},
		{"world WORLD...", 0, "go to another world, with all that you carry", networked((*Server).goToWorld)},
		{"send NAME WORLD...", protocol.MayModerate, "move a player to another world", networked((*Server).sendToWorld)},
	}
}

func networked(run func(*Server, *call) (string, error)) func(*Server, *call) (string, error) {
	return func(s *Server, c *call) (string, error) {
		if s.network.node == nil {
			return "", errors.New("this world is in no network; start each server with --nats")
		}
		return run(s, c)
	}
}

func (s *Server) connectNetwork() (err error) {
	if s.config.NATS != "" {
		s.network.chat = make(chan protocol.Chat, maxShared)
		s.network.node, err = cluster.Connect(s.config.NATS, s.log)
	}
	return err
}

func (n *networking) close() {
	if n.node != nil {
		n.node.Close()
	}
}

func (s *Server) joinNetwork() {
	n := &s.network
	n.node.Join(cluster.World{Name: s.location().Name(), Addresses: s.addresses(), Key: s.identity.Key}, cluster.Handlers{
		Players: s.names, Chat: s.hearChat, Ban: s.hearBan, Answer: s.answerWorld,
		Account: func(name string) { _ = s.enforce(name) }, // if the store is away, it holds from their next join
	})
	s.joined.Go(func() {
		for line, ok := receiveOrStop(s, n.chat); ok; line, ok = receiveOrStop(s, n.chat) {
			n.node.Say(line.From, line.Text)
		}
	})
	s.joined.Go(s.keepSendingParcels)
}

func (s *Server) shareChat(from, text string) {
	select {
	case s.network.chat <- protocol.Chat{From: from, Text: text}:
	default: // there is no network, or it is behind
	}
}

func (s *Server) hearChat(line cluster.Line) {
	_, _ = s.query(func() (string, error) { // waiting bounds what the lane is given
		s.tellAll(&protocol.Chat{From: protocol.Printable(line.From), Text: protocol.Printable(line.Text)})
		return "", nil
	})
}

// shareAccount tells the other worlds of a change that was made here.
func (s *Server) shareAccount(before, after store.Account) {
	if node := s.network.node; node == nil {
		return
	} else if before.Banned || after.Banned {
		node.Ban(after.Name, after.Banned, after.BanReason)
	}
	s.network.node.AccountChanged(after.Name)
}

func (s *Server) hearBan(ban cluster.Ban) error {
	name, err := protocol.CheckName(ban.Name)
	if err == nil {
		err = s.store.ChangeAccount(name, func(a *store.Account) error {
			a.Banned, a.BanReason = ban.Banned, ban.Reason
			return nil
		})
	}
	if err != nil {
		return err
	}
	return s.enforce(name)
}

func (s *Server) listWorlds(*call) (string, error) {
	var rows []string
	for _, w := range s.network.node.Worlds() {
		rows = append(rows, fmt.Sprintf("%s (%d)", protocol.Printable(w.Name), len(w.Players)))
	}
	return strings.Join(rows, "; "), nil
}

func (s *Server) find(c *call) (string, error) {
	name := c.word()
	for _, w := range s.network.node.Worlds() {
		if slices.ContainsFunc(w.Players, func(other string) bool { return protocol.Account(other) == protocol.Account(name) }) {
			return protocol.Printable(w.Name), nil
		}
	}
	return "", notOnline(name)
}
