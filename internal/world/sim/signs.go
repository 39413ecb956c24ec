package sim

import (
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// WriteSign is a player's new text for one side of a sign. Areas protect it as they do the sign.
type WriteSign struct {
	By protocol.EntityID
	protocol.WriteSign
}

func (c WriteSign) apply(w *World) {
	if e := w.player(c.By); e != nil && !w.postponed(e, c.ID, c) {
		c.perform(w, e)
	}
}

func (c WriteSign) perform(w *World, e *Entity) { w.refuse(e, c.ID, w.writeSign(e, c)) }

func (w *World) writeSign(e *Entity, c WriteSign) string {
	if err := contents.CheckSignText(c.Text); err != nil {
		return err.Error()
	}
	if reason := w.untouchable(e, c.At); reason != "" {
		return reason
	}
	if block, _ := w.block(c.At); !block.Has(terrain.Writable) {
		return "there is no sign there"
	}
	if w.lacksData(c.At) {
		w.fetchData(Supply{At: c.At, By: e.ID, Request: c.ID, Then: c})
		return ""
	}
	news := w.blockNews(mods.Write, e, c.At)
	news.Text = c.Text
	if reason := w.mods.Before(news); reason != "" {
		return reason
	}
	tx := w.begin(e, c.ID)
	sign, _ := contents.DecodeSign(tx.Data(c.At)) // damaged text is written over
	if c.Back {
		sign.Back = c.Text
	} else {
		sign.Front = c.Text
	}
	tx.SetData(c.At, contents.EncodeSign(sign))
	tx.finish()
	w.mods.After(news)
	return ""
}
