package formview

import (
	"slices"
	"strconv"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
)

// input is what the player has put in one of a form's fields.
type input struct {
	field *protocol.FormField
	// The field's kind says which of these is in use.
	text   ui.Field
	picker ui.Picker
	ticked bool
}

// newInput returns a field's input. Earlier, if set, is the one of that name in the form that is being replaced.
// What the player put in it stays, unless the mod has changed the default or has been given the value in an answer. A
// list that names no default keeps its choice even then.
func newInput(f *protocol.FormField, earlier *input, answered bool) *input {
	in, value := new(input), forms.Default(f)
	if earlier != nil && earlier.field.Kind == f.Kind {
		*in = *earlier
		undecided := f.Kind == protocol.ListField && f.Default == ""
		if undecided || !answered && earlier.field.Default == f.Default {
			value = earlier.value()
		}
	}
	in.field = f
	in.set(value)
	return in
}

func (in *input) set(value string) {
	switch f := in.field; f.Kind {
	case protocol.TextField:
		limit := max(int(f.Length), 1)
		if value != in.text.String() || limit != in.text.Limit { // or the caret would move
			in.text = ui.Field{Limit: limit}
			in.text.Set(value)
		}
	case protocol.ListField:
		isChosen := func(o protocol.FormOption) bool { return o.Name == value }
		in.picker.Chosen = max(slices.IndexFunc(f.Options, isChosen), 0)
	default:
		in.ticked = value == forms.Ticked
	}
}

func (in *input) value() string {
	switch f := in.field; {
	case f.Kind == protocol.TextField:
		return in.text.String()
	case f.Kind == protocol.CheckboxField:
		return strconv.FormatBool(in.ticked)
	case in.picker.Chosen < len(f.Options):
		return f.Options[in.picker.Chosen].Name
	}
	return ""
}

// isSamePage reports whether two forms have the same title, or the same fields but for their words.
func isSamePage(a, b *protocol.Form) bool {
	isAlike := func(f, g protocol.FormField) bool { return f.Kind == g.Kind && f.Name == g.Name }
	return a.Title == b.Title || slices.EqualFunc(a.Fields, b.Fields, isAlike)
}
