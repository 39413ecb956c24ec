package mods

import (
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
	"terrace.example/terrace/protocol"
)

// FormWorld is what forms need of the simulation. It is asked only about players who are in the world.
type FormWorld interface {
	// ReplaceForm takes away the form that a player sees, and sends them another. Either may be nil.
	ReplaceForm(player protocol.EntityID, old, next *protocol.Form)
}

// FormOrder shows a form, closes one, or ends the answer that its call was made for.
type FormOrder struct {
	player protocol.EntityID
	// One of these is set. A mod closes only its own form.
	show     *modForm
	closedBy *mod
	answer   *formAnswer
}

// modForm is a form with its mod's functions, which may be nil.
type modForm struct {
	*protocol.Form
	mod               *mod
	onAnswer, onClose *lua.Function
	// bytes is about what it takes to send.
	bytes int
}

func formAPI() subject {
	return subject{
		title: "Forms",
		text: "A player has one form at a time, and can answer it once. A button closes it, unless the function " +
			"shows another. That one takes its place with no flicker, and keeps the scroll if it has the same " +
			"title or the same names. The server refuses an answer that does not fit the form, so the function " +
			"gets only buttons and options that were shown, and printable text within its length. " +
			"The player is answered once all that it did is saved.\n\n" +
			"The function is called only for a button, so `answer.button` is always a string. A form ends with " +
			"no call if another replaces it, if its player dies or leaves, and at a `reload`. A player may walk " +
			"away before answering, so check again whatever may have changed. A press that crosses a newer form " +
			"on its way is refused, so do not refresh a form with buttons many times a second.\n\n" +
			"A form holds up to 256 fields, 1,024 options and 32 KiB. Up to 32 fields may be text, lists or " +
			"check boxes, with 2,000 characters of `length` in all. A name is up to 100 bytes. A player is sent " +
			"up to 32 KiB of forms a second; beyond that, they get only the latest, a little later.",
		functions: []function{
			{
				name: "show_form", takes: "player: string, form: Form, f?: fun(player: string, answer: Answer)",
				gives: "boolean", run: (*mod).showForm,
				does: "Shows a form in place of any that they have, and calls `f` when they press one of its buttons.",
			},
			{
				name: "close_form", takes: "player: string", gives: "boolean", run: (*mod).closeForm,
				does: "Closes their form, if it is this mod's.",
			},
		},
		records: []*manual.Record{formRecord, formFieldRecord, optionRecord, answerRecord},
		ticked:  (*Set).sendWaitingForms,
		left:    (*Set).forgetViewer,
		stopped: (*mod).endForms,
		held:    (*mod).heldByForms,
	}
}

var formRecord = &manual.Record{Name: "Form", Fields: []manual.Field{
	{Name: "title", Type: "string", Means: "Its heading."},
	{Name: "fields", Type: "FormField[]", Means: "Its parts, from the top down."},
	{Name: "on_close", Type: "fun(player: string)", Means: "Called if the player closes it with no button, as by Esc."},
}}

var formFieldRecord = &manual.Record{Name: "FormField", Fields: []manual.Field{
	{Name: "button", Type: "string", Means: "Makes it a button with this name."},
	{Name: "text", Type: "string", Means: "Makes it a line to type in, with this name. Enter presses the next button."},
	{Name: "list", Type: "string", Means: "Makes it a list to choose one option from, with this name."},
	{Name: "checkbox", Type: "string", Means: "Makes it a check box with this name."},
	{
		Name: "slots", Type: "number[]",
		Means: "Makes it the slots of the block at `{x, y, z}`, above the player's inventory. " +
			"They open as for `open_slots`, and close with the form. A form has at most one such field.",
	},
	{Name: "row", Type: "FormField[]", Means: "Makes it up to 8 fields side by side, which wrap on a narrow screen."},
	{
		Name: "label", Type: "string",
		Means: "What the player reads; a button or a check box shows its name without it. " +
			"With none of the above, the field is a label, which wraps and may hold newlines.",
	},
	{Name: "item", Type: "string", Means: "An item whose icon a button or a label shows."},
	{
		Name: "default", Type: "string|boolean",
		Means: "What a text field or a check box starts with, or the name of a list's chosen option. " +
			"A list starts at its first, or at what was chosen in the form that this one replaces.",
	},
	{Name: "length", Type: "integer", Means: "The most characters that a text field takes: 100, or from 1 to 500."},
	{Name: "options", Type: "(string|FormOption)[]", Means: "A list's lines. A string is an option's name."},
}}

var optionRecord = &manual.Record{Name: "FormOption", Fields: []manual.Field{
	{Name: "name", Type: "string", Means: "What the answer holds if it is chosen.", Required: true},
	{Name: "label", Type: "string", Means: "What the player reads in place of its name."},
	{Name: "item", Type: "string", Means: "An item whose icon it shows."},
}}

var answerRecord = &manual.Record{Name: "Answer", Fields: []manual.Field{
	{Name: "button", Type: "string", Means: "The name of the one that was pressed.", Required: true},
	{
		Name: "[string]", Type: "string|boolean", Required: true,
		Means: "Under each field's name: its text, the chosen option's name, or whether it is ticked. " +
			"A list with no options gives `nil`.",
	},
}}

func (m *mod) showForm(a lua.Args) int {
	id, form := m.player(a), m.readForm(a.Table(2))
	if a.Get(3) != lua.Nil {
		form.onAnswer = a.Function(3)
	}
	if id != 0 {
		m.orderForm(FormOrder{player: id, show: form})
	}
	return a.Return(lua.Bool(id != 0))
}

func (m *mod) closeForm(a lua.Args) int {
	id := m.player(a)
	if id != 0 {
		m.orderForm(FormOrder{player: id, closedBy: m})
	}
	return a.Return(lua.Bool(id != 0))
}

func (m *mod) orderForm(order FormOrder) {
	m.limit(len(m.effects.Forms), maxFormOrders, "forms open or close")
	m.pay(messageCost)
	m.effects.Forms = append(m.effects.Forms, order)
}

func (m *mod) heldByForms() (values []lua.Value) {
	hold := func(form *modForm) {
		if form == nil || form.mod != m {
			return
		}
		for _, f := range [...]*lua.Function{form.onAnswer, form.onClose} {
			if f != nil {
				values = append(values, f)
			}
		}
	}
	s := m.set
	for _, p := range s.players.list {
		if v := s.forms.viewers[p.id]; v != nil {
			hold(v.open)
		}
	}
	for _, answer := range s.forms.answers {
		hold(answer.form)
	}
	for _, caller := range s.mods {
		for _, e := range caller.queued {
			for _, order := range e.Forms {
				hold(order.show)
			}
		}
	}
	return values
}
