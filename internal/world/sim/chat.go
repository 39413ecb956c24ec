package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// Say is a player's line of chat.
type Say struct {
	By protocol.EntityID
	protocol.Say
}

func (c Say) apply(w *World) {
	by := w.player(c.By)
	if by == nil {
		return
	}
	news := mods.Happening{Kind: mods.Chat, Name: by.Name, Admin: by.isAdmin(), Text: c.Text}
	text, reason := w.mods.BeforeChat(news)
	if reason != "" {
		w.refuse(by, c.ID, reason)
		return
	}
	news.Text = text
	w.emit(Event{Kind: Said, Entity: by, Text: text})
	w.emit(Event{Kind: Done, Entity: by, Request: c.ID})
	w.mods.After(news)
}

// tell gives a player the server's word, or everyone if there is no player.
func (w *World) tell(player *Entity, text string) {
	w.emit(Event{Kind: Told, Entity: player, Text: text})
}
