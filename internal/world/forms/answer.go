package forms

import (
	"errors"
	"fmt"
	"slices"

	"terrace.example/terrace/protocol"
)

// Value is what one of a form's fields holds.
type Value struct {
	Field *protocol.FormField
	Text  string
}

// ErrNotOpen is why an answer to any form but the player's own present one is refused.
var ErrNotOpen = errors.New("that form is not open")

// Read returns a value for each field that takes one, in the form's order, or why the answer does not fit the form. An
// answer with no button closes the form, and gives no values.
func Read(form *protocol.Form, answer *protocol.FormAnswer) ([]Value, error) {
	isPressed := func(f protocol.FormField) bool { return f.Kind == protocol.ButtonField && f.Name == answer.Button }
	switch {
	case answer.Form != form.ID:
		return nil, ErrNotOpen
	case answer.Button == "" && len(answer.Values) > 0:
		return nil, errors.New("an answer with values needs a button")
	case answer.Button == "":
		return nil, nil
	case !slices.ContainsFunc(form.Fields, isPressed):
		return nil, fmt.Errorf("the form has no button %.40q", answer.Button)
	}
	var values []Value
	for i := range form.Fields {
		if f := &form.Fields[i]; TakesValue(f) {
			values = append(values, Value{f, Default(f)})
		}
	}
	given := make([]bool, len(values))
	for _, v := range answer.Values {
		i := slices.IndexFunc(values, func(known Value) bool { return known.Field.Name == v.Name })
		if i < 0 {
			return nil, fmt.Errorf("the form has nothing called %.40q to fill in", v.Name)
		}
		if given[i] {
			return nil, fmt.Errorf("%.40q is filled in twice", v.Name)
		}
		if err := checkValue(values[i].Field, v.Value); err != nil {
			return nil, err
		}
		values[i].Text = v.Value
		given[i] = true
	}
	return values, nil
}
