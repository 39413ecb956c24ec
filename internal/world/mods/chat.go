package mods

import (
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// freeWording is how many bytes mods may add to a line before that counts against their rate for chat.
const freeWording = 100

// rewording is a line of chat that vetoes are being asked about. It may grow to room bytes at no cost.
type rewording struct {
	line *Happening
	room int
}

// BeforeChat is [Set.Before] for a line of chat. It also returns the line as the mods have reworded it.
func (s *Set) BeforeChat(line Happening) (text, refusal string) {
	asked := []Happening{line}
	s.chat = &rewording{line: &asked[0], room: len(line.Text) + freeWording}
	refusal = s.Before(asked...)
	s.chat = nil
	return asked[0].Text, refusal
}

// reword is a function, and not a veto's result, because a veto may return any value but false and mean nothing by it.
func (m *mod) reword(a lua.Args) int {
	text := a.String(1)
	if m.set.chat == nil {
		m.box.Fail(`this works only in a before("chat") function`)
	}
	if strings.TrimSpace(text[:min(len(text), protocol.MaxText)]) == "" {
		a.Refuse(1, "the text is empty; return false to refuse the line")
	}
	// A veto cannot wait for its rate, so the line is cut short instead.
	line, room, most := m.set.chat.line, m.set.chat.room, protocol.MaxText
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
