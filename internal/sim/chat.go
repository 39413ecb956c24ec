package sim

import "terrace.example/terrace/protocol"

// Say is a player's line of chat.
type Say struct {
	By protocol.EntityID
	protocol.Say
}

func (c Say) apply(w *World) {
	if by := w.entity(c.By); by != nil {
		w.emit(Event{Kind: Said, Entity: by, Text: c.Text})
		w.emit(Event{Kind: Done, Entity: by, Request: c.ID})
	}
}
