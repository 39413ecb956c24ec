package server

import (
	"fmt"
	"strings"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// maxChat is the most characters in a line of chat.
const maxChat = 500

func (p *session) say(m *protocol.Say) {
	s, text := p.server, strings.TrimSpace(protocol.Printable(m.Text))
	switch {
	case text == "":
		s.answer(p.entity, m.ID, "there is nothing to say")
	case len([]rune(text)) > maxChat:
		s.answer(p.entity, m.ID, fmt.Sprintf("a line of chat holds at most %d characters", maxChat))
	case !p.allowed(p.rates.chat, 1):
		s.answer(p.entity, m.ID, "you are sending chat too fast; wait a moment")
	case text[0] != '/':
		s.apply(sim.Say{By: p.entity.ID, Say: protocol.Say{ID: m.ID, Text: text}})
	case !p.command(m.ID, text[1:]):
		s.answer(p.entity, m.ID, "the server is busy with other commands; try again")
	}
}

// command queues a console command typed in chat, if there is room.
func (p *session) command(id protocol.RequestID, line string) bool {
	select {
	case p.server.orders <- order{line: line, by: p, done: func(result string, err error) {
		answer := &protocol.Answer{ID: id}
		if err != nil {
			answer.Refusal = protocol.Printable(err.Error())
		} else {
			p.send(protocol.Encode(nil, &protocol.Chat{Text: protocol.Printable(strings.TrimSpace("ok " + result))}))
		}
		p.server.log.Info("a player typed a command", "event", "command", "name", p.name, "text", line, "refusal", answer.Refusal)
		p.send(protocol.Encode(nil, answer))
	}}:
		return true
	default:
		return false
	}
}

func (s *Server) showChat(name, text string) {
	s.log.Info("chat", "event", "chat", "name", name, "text", text)
	s.tellAll(&protocol.Chat{From: name, Text: protocol.Printable(text)})
}

// notify tells a player something as the server, or everyone if there is no player.
func (s *Server) notify(player *sim.Entity, text string) {
	line := &protocol.Chat{Text: protocol.Printable(text)}
	if player == nil {
		s.tellAll(line)
	} else {
		s.tellPlayer(player, line)
	}
}

// announceUpTo is the most players for whom comings and goings are news.
const announceUpTo = 32

func (s *Server) announce(text string) {
	if len(s.sessions) < announceUpTo {
		s.notify(nil, text)
	}
}
