package mods

import (
	"errors"
	"slices"

	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
)

// formAnswer is one that fits its form, and waits for the mod to act on it.
type formAnswer struct {
	*Caller
	form *modForm
	// heard is set once the mod's function has returned.
	heard bool
}

// AnswerForm takes a player's answer, or returns why not and leaves their form as it was. The player is told once what
// the mod does about it is saved.
func (s *Set) AnswerForm(player protocol.EntityID, name string, answer *protocol.FormAnswer) (refusal string) {
	v := s.forms.viewers[player]
	if v == nil || v.open == nil || v.answered {
		return forms.ErrNotOpen.Error()
	}
	values, err := v.read(answer)
	if err != nil {
		return err.Error()
	}
	m, closes, run := v.open.mod, answer.Button == "", v.open.onAnswer
	if closes {
		run = v.open.onClose
	} else if m.swamped() {
		return Busy
	}
	taken := &formAnswer{Caller: m.owe(player, answer.ID), form: v.open}
	s.forms.answers = append(s.forms.answers, taken)
	v.answered = true
	if closes {
		s.EndForm(player)
	}
	if run == nil {
		s.endAnswer(taken)
		taken.answer("")
		return ""
	}
	args := func() []lua.Value {
		m.actOn(taken)
		if closes {
			return []lua.Value{lua.String(name)}
		}
		return []lua.Value{lua.String(name), m.answerTable(answer.Button, values)}
	}
	ended := func(out outcome) {
		taken.heard = true
		if out.err != nil {
			s.refuseAnswer(taken, out.refusal)
		}
	}
	queued := m.enqueue(job{run: run, args: args, provoked: true, ended: ended})
	if !queued {
		s.refuseAnswer(taken, Busy)
	}
	return ""
}

// read is [forms.Read] for the open form. An outdated copy may still be closed, or else a distant player could never
// close a page that its mod keeps up to date.
func (v *viewer) read(answer *protocol.FormAnswer) ([]forms.Value, error) {
	switch outdated := v.isOutdated(answer.Form); {
	case outdated && answer.Button == "":
		return nil, nil
	case outdated:
		return nil, errors.New("the form has changed; answer the new one")
	case v.isBehind():
		return nil, forms.ErrNotOpen
	}
	return forms.Read(v.open.Form, answer)
}

// actOn makes the call under way the one that acts on an answer, which therefore ends with the call's effects.
func (m *mod) actOn(answer *formAnswer) {
	answer.begin()
	m.effects.Forms = append(m.effects.Forms, FormOrder{player: answer.Player, answer: answer})
	m.effects.onRevert(func() {
		if answer.heard { // a call that fails gives its own reason
			m.set.refuseAnswer(answer, "that could not be done just now; try again")
		}
	})
}

func (m *mod) answerTable(button string, values []forms.Value) *lua.Table {
	entries := []lua.Field{{Name: "button", Value: m.box.Text(button)}}
	for _, v := range values {
		switch {
		case v.Field.Kind == protocol.CheckboxField:
			entries = append(entries, lua.Field{Name: v.Field.Name, Value: lua.Bool(v.Text == forms.Ticked)})
		case v.Field.Kind == protocol.TextField, len(v.Field.Options) > 0:
			entries = append(entries, lua.Field{Name: v.Field.Name, Value: m.box.Text(v.Text)})
		}
	}
	return m.box.Record(entries...)
}

// endAnswer forgets one, and closes its form if nothing has replaced that.
func (s *Set) endAnswer(answer *formAnswer) {
	s.forms.answers = slices.DeleteFunc(s.forms.answers, func(other *formAnswer) bool { return other == answer })
	if v := s.forms.viewers[answer.Player]; v != nil && v.open == answer.form {
		s.EndForm(v.id)
	}
}

// refuseAnswer ends one, and tells its player why, unless they have been answered.
func (s *Set) refuseAnswer(answer *formAnswer, refusal string) {
	s.endAnswer(answer)
	answer.answer(refusal)
}
