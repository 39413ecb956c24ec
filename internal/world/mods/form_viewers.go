package mods

import (
	"slices"

	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
)

// formState is the forms that players have been shown.
type formState struct {
	viewers map[protocol.EntityID]*viewer
	// waiting is those whose forms are still to be sent, in the order that they will be.
	waiting []*viewer
	// answers is those that have been taken, and not yet acted on.
	answers []*formAnswer
	lastID  protocol.FormID
}

// viewer is a player who has been shown a form at some time.
type viewer struct {
	id protocol.EntityID
	// open is the form that they should see, and sent the one that they do. Either may be nil.
	open *modForm
	sent *protocol.Form
	// pageSince is the number of the first in the run of forms that ends with open, and has one mod and one title.
	pageSince protocol.FormID
	// answered is set once open has had its answer. It stays until the mod has acted on that.
	answered bool
	waits    bool
	account  account
}

func (v *viewer) show(form *modForm) {
	if v.open == nil || v.open.mod != form.mod || v.open.Title != form.Title {
		v.pageSince = form.ID
	}
	v.open = form
	v.answered = false
}

// isOutdated reports whether a number may be that of a form which the player was sent, and which has since been
// replaced by another copy of its page.
func (v *viewer) isOutdated(id protocol.FormID) bool {
	return v.sent != nil && id >= v.pageSince && id <= v.sent.ID && id != v.open.ID
}

func (v *viewer) isBehind() bool { return v.open != nil && v.open.Form != v.sent }

// ApplyForms carries out a call's orders. Each player is sent only the form that they end with.
func (s *Set) ApplyForms(orders []FormOrder) {
	for _, order := range orders {
		v := s.viewer(order.player)
		switch {
		case v == nil:
		case order.show != nil && order.show.mod.box != nil:
			s.forms.lastID++
			order.show.ID = s.forms.lastID
			v.show(order.show)
		case v.open != nil && v.open.mod == order.closedBy:
			v.open = nil
		}
	}
	for _, order := range orders {
		if v := s.forms.viewers[order.player]; v != nil {
			s.updateViewer(v)
		}
	}
	for _, order := range orders {
		if order.answer != nil {
			s.endAnswer(order.answer)
		}
	}
}

// viewer returns that of a player, or nil if they have left.
func (s *Set) viewer(id protocol.EntityID) *viewer {
	if s.forms.viewers == nil {
		s.forms.viewers = map[protocol.EntityID]*viewer{}
	}
	if s.forms.viewers[id] == nil && s.players.has(id) {
		s.forms.viewers[id] = &viewer{id: id}
	}
	return s.forms.viewers[id]
}

// updateViewer has a player see the form that they should, now or in a later tick.
func (s *Set) updateViewer(v *viewer) {
	switch {
	case v.open == nil && v.sent != nil:
		old := v.sent
		v.sent = nil
		s.world.ReplaceForm(v.id, old, nil)
	case !v.isBehind() || v.waits:
	// Opening slots asks the mods' vetoes, which cannot be called while effects are applied.
	case v.account.overdrawnUntil > s.tick, forms.OpensSlots(v.sent, v.open.Form):
		v.waits = true
		s.forms.waiting = append(s.forms.waiting, v)
	default:
		s.sendForm(v)
	}
}

// sendForm returns the bytes that it has sent. The mod pays only for those, so one player who makes it show forms
// very fast cannot use up its rate.
func (s *Set) sendForm(v *viewer) int {
	old, form := v.sent, v.open
	v.sent = form.Form
	v.account.spend(s.tick, viewerRate, form.bytes)
	form.mod.spend(sendingForms, form.bytes)
	s.world.ReplaceForm(v.id, old, form.Form)
	return form.bytes
}

func (s *Set) sendWaitingForms() {
	waiting, sent := s.forms.waiting, 0
	s.forms.waiting = nil
	for _, v := range waiting {
		switch {
		case !v.isBehind():
			v.waits = false
		case v.account.overdrawnUntil > s.tick || sent >= waitingFormBytes:
			s.forms.waiting = append(s.forms.waiting, v)
		default:
			v.waits = false
			sent += s.sendForm(v)
		}
	}
}

// EndForm takes away a player's form, if they have one. An answer that has been taken is still acted on.
func (s *Set) EndForm(player protocol.EntityID) {
	if v := s.forms.viewers[player]; v != nil {
		v.open = nil
		s.updateViewer(v)
	}
}

func (s *Set) forgetViewer(player protocol.EntityID) {
	if v := s.forms.viewers[player]; v != nil {
		v.open = nil // it may be among those who wait
		delete(s.forms.viewers, player)
	}
}

// endForms takes away the forms of a mod that has stopped, and refuses the answers that it was yet to hear of.
func (m *mod) endForms() {
	s := m.set
	for _, p := range s.players.list {
		if v := s.forms.viewers[p.id]; v != nil && v.open != nil && v.open.mod == m {
			s.EndForm(p.id)
		}
	}
	for _, answer := range slices.Clone(s.forms.answers) {
		if answer.form.mod == m && !answer.heard {
			s.refuseAnswer(answer, m.stopped())
		}
	}
}

// handOverForms ends every form, as another set is about to take this one's place. That one goes on from this one's
// numbers, so that a late answer fits none of its forms.
func (s *Set) handOverForms(next *Set) {
	for _, p := range s.players.list {
		s.EndForm(p.id)
	}
	for _, answer := range slices.Clone(s.forms.answers) {
		s.refuseAnswer(answer, "the mods were reloaded; try again")
	}
	next.forms.lastID = s.forms.lastID
}
