package mods

import (
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// BeforeChat is [Set.Before] for a line of chat. It also returns the line as the mods have reworded it.
func (s *Set) BeforeChat(line Happening) (text, refusal string) {
	asked := []Happening{line}
	s.events.chat = &asked[0]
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
	text = strings.ToValidUTF8(text[:min(len(text), protocol.MaxText)], "")
	if strings.TrimSpace(text) == "" {
		a.Refuse(1, "the text is empty; return false to refuse the line")
	}
	m.box.Charge(lookupCost + len(text))
	text = names.Printable(text)
	// The player's own rate covers only what they typed.
	m.effects.price[sendingBytes] += len(m.set.players.list) * max(len(text)-len(line.Text), 0)
	before := line.Text
	line.Text = text
	m.effects.onRevert(func() { line.Text = before })
	return 0
}
