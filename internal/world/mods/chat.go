package mods

import (
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// freeWording is how many bytes mods may add to a line before that counts against their rate for chat.
const freeWording = 100

// BeforeChat is [Set.Before] for a line of chat. It also returns the line as the mods have reworded it.
func (s *Set) BeforeChat(line Happening) (text, refusal string) {
	asked := []Happening{line}
	s.events.chat = &asked[0]
	s.events.chatRoom = len(line.Text) + freeWording
	refusal = s.Before(asked...)
	s.events.chat = nil
	return asked[0].Text, refusal
}

// reword is a function, and not a veto's result, because a veto may return any value but false and mean nothing by it.
func (m *mod) reword(a lua.Args) int {
	line, text := m.set.events.chat, a.String(1)
	if line == nil {
		m.box.Fail(`this works only in a before("chat") function`)
	}
	if strings.TrimSpace(text[:min(len(text), protocol.MaxText)]) == "" {
		a.Refuse(1, "the text is empty; return false to refuse the line")
	}
	// A veto cannot wait for its rate, so the line is cut short instead.
	room, most := m.set.events.chatRoom, protocol.MaxText
	if m.hasPassed(sendingBytes) {
		most = min(most, room)
	}
	text = text[:min(len(text), most)]
	m.box.Charge(lookupCost + len(text))
	m.spend(sendingBytes, len(m.set.players.list)*(len(text)-room))
	text = names.Printable(strings.ToValidUTF8(text, ""))
	before := line.Text
	line.Text = text
	m.effects.onRevert(func() { line.Text = before })
	return 0
}
