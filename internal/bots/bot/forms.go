package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
)

// Field is one part of a form. It has the keys that the mod gave it, but rows are left out.
type Field struct {
	Button   string          `json:"button,omitempty"`
	Text     string          `json:"text,omitempty"`
	List     string          `json:"list,omitempty"`
	Checkbox string          `json:"checkbox,omitempty"`
	Slots    *[3]int32       `json:"slots,omitempty"`
	Label    string          `json:"label,omitempty"`
	Item     string          `json:"item,omitempty"`
	Default  json.RawMessage `json:"default,omitempty"`
	Length   uint16          `json:"length,omitempty"`
	Options  []Option        `json:"options,omitempty"`
}

// Option is one line of a form's list.
type Option struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	Item  string `json:"item,omitempty"`
}

// formNews returns the event for a change of form since the last observation, if there has been one. A form that was
// replaced in between is passed over, as it can no longer be answered.
func (b *Bot) formNews() []Event {
	seen, form := b.form, b.client.Form()
	b.form = form
	switch form {
	case seen:
		return nil
	case nil:
		return []Event{{Type: "form_closed", Form: seen.ID}}
	}
	event := Event{Type: "form", Form: form.ID, Title: form.Title, Fields: []Field{}}
	catalogue := b.client.Game().Catalogue
	for i := range form.Fields {
		event.Fields = append(event.Fields, fieldOf(&form.Fields[i], catalogue))
	}
	return []Event{event}
}

func fieldOf(f *protocol.FormField, catalogue *game.Catalogue) Field {
	field := Field{Label: f.Label, Item: catalogue.ShortName(f.Item), Length: f.Length}
	switch f.Kind {
	case protocol.ButtonField:
		field.Button = f.Name
	case protocol.TextField:
		field.Text = f.Name
	case protocol.ListField:
		field.List = f.Name
	case protocol.CheckboxField:
		field.Checkbox = f.Name
	case protocol.SlotsField:
		field.Slots = new(triple(f.At))
	}
	if value := forms.Default(f); f.Kind == protocol.CheckboxField {
		field.Default = strconv.AppendBool(nil, value == forms.Ticked)
	} else if value != "" {
		field.Default, _ = json.Marshal(value) //nolint:errcheck // every string can be written
	}
	for _, o := range f.Options {
		field.Options = append(field.Options, Option{o.Name, o.Label, catalogue.ShortName(o.Item)})
	}
	return field
}

func answerForm(o *order) error {
	if o.Form == 0 {
		return errors.New(`answer needs "form": the number in the form's event`)
	}
	values, err := o.values()
	if err == nil {
		o.client.AnswerForm(o.Form, o.Button, values, o.done)
	}
	return err
}

// values returns those of an answer as text. A number is taken as it was written.
func (c *Command) values() (values []protocol.FormValue, err error) {
	for _, name := range slices.Sorted(maps.Keys(c.Values)) {
		written := c.Values[name]
		var decoded any
		if err := json.Unmarshal(written, &decoded); err != nil {
			return nil, fmt.Errorf("the value of %.40q: %w", name, err)
		}
		switch value := decoded.(type) {
		case string:
			values = append(values, protocol.FormValue{Name: name, Value: value})
		case bool, float64:
			values = append(values, protocol.FormValue{Name: name, Value: string(written)})
		default:
			return nil, fmt.Errorf("the value of %.40q must be a string, a number, true or false", name)
		}
	}
	return values, nil
}
