package hud

import (
	"sync/atomic"
	"time"
	"unicode/utf8"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
)

// A mod cannot trap a player with forms. None covers the menu or the chat. After the player has closed one, no other
// opens for formPause, so a second Esc reaches the menu. One that opens within formSuspicion has a button for the menu.
const (
	formPause     = 700 * time.Millisecond
	formSuspicion = 5 * time.Second
)

// formState is how the player stands with the forms that mods show.
type formState struct {
	// open is nil unless a form is among the deck's screens.
	open *formScreen
	// dismissed is the last that the player closed. The client has it until the server agrees.
	dismissed   *protocol.Form
	dismissedAt time.Time
}

// formScreen shows a form, and then each that replaces it.
type formScreen struct {
	carrier
	screen *screen.Screen
	form   *protocol.Form
	// inputs has one for each field that takes a value, by its name.
	inputs     map[string]*formInput
	scroll     ui.Scroll
	offersMenu bool
	// answered is the form whose button has been pressed, unless the server has refused that.
	answered atomic.Pointer[protocol.Form]
}

// followForm opens, changes and closes the screen as the server does the form.
func (p *play) followForm() {
	form, open := p.client.Form(), p.forms.open
	switch {
	case open != nil && form == nil:
		if p.deck.Top() == open.screen {
			p.deck.Pop()
		}
	case open != nil && form != open.form:
		open.show(form)
	case open != nil, form == nil, form == p.forms.dismissed, p.deck.Since(p.forms.dismissedAt) < formPause:
	case p.deck.Top() == nil, p.inDeath:
		p.openForm(form)
	}
}

func (p *play) openForm(form *protocol.Form) {
	s := &formScreen{carrier: carrier{play: p}, offersMenu: p.deck.Since(p.forms.dismissedAt) < formSuspicion}
	s.screen = &screen.Screen{Draw: s.draw, Leave: func() {
		p.forms.open = nil
		p.inChest = false
	}}
	s.show(form)
	// No button starts with the keyboard, or a jump could press it. A touch screen's keyboard would cover the form.
	if first := firstControl(form); first != nil && first.Kind == protocol.TextField && !p.deck.HasTouch() {
		s.screen.Focus = fieldID(first)
	}
	p.forms.open = s
	p.wantsChest = false
	p.deck.Push(s.screen)
}

func firstControl(form *protocol.Form) *protocol.FormField {
	for i := range form.Fields {
		if f := &form.Fields[i]; f.Name != "" {
			return f
		}
	}
	return nil
}

func fieldID(f *protocol.FormField) string { return "field " + f.Name }

// show takes a form in place of the last. If it is another copy of the same page, it keeps the player's place.
func (s *formScreen) show(form *protocol.Form) {
	earlier, answered := s.inputs, s.answered.Load() == s.form
	if s.form == nil || !isSamePage(s.form, form) {
		earlier = nil
		s.scroll = 0
	}
	s.form = form
	s.inputs = map[string]*formInput{}
	for i := range form.Fields {
		if f := &form.Fields[i]; forms.TakesValue(f) {
			s.inputs[f.Name] = newFormInput(f, earlier[f.Name], answered)
		}
	}
	s.inChest = forms.Slots(form) != nil
	s.screen.RightClicks = s.inChest
}

func (s *formScreen) draw() {
	s.shieldTyping()
	s.drawAround(s.drawPanel)
	if s.forms.open != s {
		s.dismiss()
		return
	}
	const width = 76
	corner := ui.Rect{X: screen.Margin, Y: screen.Margin, W: width, H: ui.Line}
	if s.offersMenu && s.ui.Button(corner, "Menu", ui.Plain) {
		s.ShowMenu()
	}
}

// shieldTyping takes the press of a key that is being typed with, which would otherwise close the form or move a stack.
func (s *formScreen) shieldTyping() {
	e := s.ui.Event()
	if e.Kind != ui.Press || e.Control || utf8.RuneCountInString(s.deck.Window.KeyLabel(e.Key)) != 1 {
		return
	}
	for _, input := range s.inputs {
		if input.field.Kind == protocol.TextField && s.ui.Focused(fieldID(input.field)) {
			s.ui.Take()
		}
	}
}

// dismiss tells the server that the player has closed the form.
func (s *formScreen) dismiss() {
	s.forms.dismissed = s.form
	s.forms.dismissedAt = s.deck.Now()
	s.client.AnswerForm(s.form.ID, "", nil, nil)
}

// press answers the form, which stays until the server closes or replaces it.
func (s *formScreen) press(button string) {
	form := s.form
	if s.answered.Load() == form {
		return
	}
	var values []protocol.FormValue
	for i := range form.Fields {
		if f := &form.Fields[i]; forms.TakesValue(f) {
			values = append(values, protocol.FormValue{Name: f.Name, Value: s.inputs[f.Name].value()})
		}
	}
	s.answered.Store(form)
	s.client.AnswerForm(form.ID, button, values, func(err error) {
		if err != nil {
			s.answered.CompareAndSwap(form, nil)
			s.refused(err)
		}
	})
}

// pressNext presses the first button after a field, if there is one.
func (s *formScreen) pressNext(after *protocol.FormField) {
	passed := false
	for i := range s.form.Fields {
		f := &s.form.Fields[i]
		if passed && f.Kind == protocol.ButtonField {
			s.press(f.Name)
			return
		}
		passed = passed || f == after
	}
}
