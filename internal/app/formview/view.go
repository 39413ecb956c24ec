package formview

import (
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Config is what a form needs of its game.
type Config struct {
	Deck   *screen.Deck
	Client *client.Client
	// Refused takes the server's refusal of an answer, on any goroutine.
	Refused  func(error)
	DrawIcon func(r ui.Rect, item string, tint ui.Colour)
	// DrawSlots draws those of the block at a place, with the player's own. SlotsHeight is the room that it needs.
	DrawSlots   func(r ui.Rect, at terrain.BlockPos)
	SlotsHeight func(at terrain.BlockPos) float32
}

// View shows a form, and then each that replaces it.
type View struct {
	Config
	ui   *ui.UI
	form *protocol.Form
	// inputs has one for each field that takes a value, by its name.
	inputs map[string]*input
	scroll ui.Scroll
	// answered is the form whose button has been pressed, unless the server has refused that.
	answered atomic.Pointer[protocol.Form]
}

// New returns a view of a form.
func New(config Config, form *protocol.Form) *View {
	v := &View{Config: config, ui: config.Deck.UI}
	v.Show(form)
	return v
}

// Form returns the one that is shown.
func (v *View) Form() *protocol.Form { return v.form }

// Show takes a form in place of the last. If it is another copy of the same page, it keeps the player's place.
func (v *View) Show(form *protocol.Form) {
	earlier, answered := v.inputs, v.answered.Load() == v.form
	if v.form == nil || !isSamePage(v.form, form) {
		earlier = nil
		v.scroll = 0
	}
	v.form = form
	v.inputs = map[string]*input{}
	for i := range form.Fields {
		if f := &form.Fields[i]; forms.TakesValue(f) {
			v.inputs[f.Name] = newInput(f, earlier[f.Name], answered)
		}
	}
}

// Focus returns the control that starts with the keyboard, if any does. No button does, or a jump could press it, and
// nothing does on a touch screen, whose keyboard would cover the form.
func (v *View) Focus() string {
	first := slices.IndexFunc(v.form.Fields, func(f protocol.FormField) bool { return f.Name != "" })
	if first < 0 || v.form.Fields[first].Kind != protocol.TextField || v.Deck.HasTouch() {
		return ""
	}
	return fieldID(&v.form.Fields[first])
}

func fieldID(f *protocol.FormField) string { return "field " + f.Name }

// shieldTyping takes the press of a key that is being typed with, which would otherwise close the form or move a stack.
func (v *View) shieldTyping() {
	e := v.ui.Event()
	if e.Kind != ui.Press || e.Control || utf8.RuneCountInString(v.Deck.Window.KeyLabel(e.Key)) != 1 {
		return
	}
	for _, in := range v.inputs {
		if in.field.Kind == protocol.TextField && v.ui.Focused(fieldID(in.field)) {
			v.ui.Take()
		}
	}
}

// press answers the form, which stays until the server closes or replaces it.
func (v *View) press(button string) {
	form := v.form
	if v.answered.Load() == form {
		return
	}
	var values []protocol.FormValue
	for i := range form.Fields {
		if f := &form.Fields[i]; forms.TakesValue(f) {
			values = append(values, protocol.FormValue{Name: f.Name, Value: v.inputs[f.Name].value()})
		}
	}
	v.answered.Store(form)
	v.Client.AnswerForm(form.ID, button, values, func(err error) {
		if err != nil {
			v.answered.CompareAndSwap(form, nil)
			v.Refused(err)
		}
	})
}

// pressNext presses the first button after a field, if there is one.
func (v *View) pressNext(after *protocol.FormField) {
	passed := false
	for i := range v.form.Fields {
		f := &v.form.Fields[i]
		if passed && f.Kind == protocol.ButtonField {
			v.press(f.Name)
			return
		}
		passed = passed || f == after
	}
}
