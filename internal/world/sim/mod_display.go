package sim

import (
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

func (w *World) orderDisplay(orders []mods.DisplayOrder) { w.mods.Show(orders) }

// tickDisplay sends players what is due of all that mods show and play.
func (w *World) tickDisplay() {
	if !w.hasMods() {
		return
	}
	for _, post := range w.mods.DisplayPosts() {
		w.emit(Event{Kind: Sent, Entity: w.entity(post.To), Message: post.Message})
	}
}

// adoptDisplay clears what earlier mods have left on the players' screens.
func (w *World) adoptDisplay() {
	if len(w.accounts) > 0 {
		w.emit(Event{Kind: Sent, Message: &protocol.Display{Clear: true}})
	}
}

// SoundPiece returns the piece of a mod's sound that a client has asked for.
func (w *World) SoundPiece(want *protocol.WantSound) *protocol.SoundData {
	samples := w.mods.SoundSamples(want.ID)
	rest := samples[min(int(want.From), len(samples)):]
	piece := rest[:min(len(rest), protocol.MaxSoundPiece)]
	return &protocol.SoundData{ID: want.ID, From: want.From, Length: uint32(len(samples)), Samples: piece}
}
