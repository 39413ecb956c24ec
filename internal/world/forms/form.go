package forms

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// With [protocol.MaxFormValues], these keep the longest answer within [protocol.MaxClientMessage].
const (
	// maxName is the most bytes in the name of a field or an option. Any player's name fits.
	maxName = 100
	// MaxLength is the most characters that one text field takes, and maxTyped that all of a form's do.
	MaxLength = 500
	maxTyped  = 2000
)

// The values of a check box.
const (
	Ticked   = "true"
	unticked = "false"
)

// TakesValue reports whether an answer holds a value for a field.
func TakesValue(f *protocol.FormField) bool {
	return f.Kind == protocol.TextField || f.Kind == protocol.ListField || f.Kind == protocol.CheckboxField
}

// Default returns a field's value until the player changes it. That of a list with no options is empty.
func Default(f *protocol.FormField) string {
	if f.Default == "" && len(f.Options) > 0 {
		return f.Options[0].Name
	}
	return f.Default
}

// Slots returns a form's field of slots, or nil if there is no form or no such field.
func Slots(form *protocol.Form) *protocol.FormField {
	if form == nil {
		return nil
	}
	i := slices.IndexFunc(form.Fields, func(f protocol.FormField) bool { return f.Kind == protocol.SlotsField })
	if i < 0 {
		return nil
	}
	return &form.Fields[i]
}

// OpensSlots reports whether one form shows slots that another does not. Either may be nil.
func OpensSlots(old, next *protocol.Form) bool {
	before, after := Slots(old), Slots(next)
	return after != nil && (before == nil || before.At != after.At)
}

// Check returns why a form could not be shown or answered, in words for the mod's author.
func Check(form *protocol.Form) error {
	var buttons, values, typed, slots int
	taken := map[string]bool{}
	for i := range form.Fields {
		f := &form.Fields[i]
		switch {
		case f.Kind == protocol.SlotsField:
			slots++
			continue
		case f.Kind == protocol.ButtonField:
			buttons++
		case TakesValue(f):
			values++
			typed += int(f.Length)
		default:
			continue
		}
		if err := claim(taken, f.Name, "fields"); err != nil {
			return err
		}
		if err := checkField(f); err != nil {
			return err
		}
	}
	switch {
	case slots > 1:
		return errors.New("a form may show the slots of only one block")
	case values > protocol.MaxFormValues:
		return fmt.Errorf("a form may have at most %d text fields, lists and check boxes", protocol.MaxFormValues)
	case typed > maxTyped:
		return fmt.Errorf("a form's text fields may take %d characters in all; give them less length", maxTyped)
	case values > 0 && buttons == 0:
		return errors.New("a form with something to fill in needs a button that sends it")
	}
	return nil
}

// claim adds a name to those that are taken, if it is fit to be one.
func claim(taken map[string]bool, name, among string) error {
	switch {
	case name == "" || len(name) > maxName || names.Printable(name) != name:
		return fmt.Errorf("%.40q cannot be a name; use 1 to %d bytes of text on one line", name, maxName)
	case taken[name]:
		return fmt.Errorf("two %s have the name %.40q", among, name)
	}
	taken[name] = true
	return nil
}

func checkField(f *protocol.FormField) error {
	if f.Kind == protocol.ButtonField {
		return nil
	}
	if f.Name == "button" {
		return errors.New(`only a button can have the name "button", as answer.button is the one pressed`)
	}
	taken := make(map[string]bool, len(f.Options))
	for _, option := range f.Options {
		if err := claim(taken, option.Name, "options"); err != nil {
			return err
		}
	}
	if err := checkValue(f, Default(f)); err != nil {
		return fmt.Errorf("the default does not fit: %w", err)
	}
	return nil
}

// checkValue returns why a field cannot hold a value.
func checkValue(f *protocol.FormField, value string) error {
	isChosen := func(o protocol.FormOption) bool { return o.Name == value }
	switch f.Kind {
	case protocol.TextField:
		if utf8.RuneCountInString(value) > int(f.Length) {
			return fmt.Errorf("%.40q takes at most %d characters", f.Name, f.Length)
		}
		if names.Printable(value) != value {
			return fmt.Errorf("%.40q takes only printable text on one line", f.Name)
		}
	case protocol.ListField:
		isEmpty := len(f.Options) == 0 && value == ""
		if !isEmpty && !slices.ContainsFunc(f.Options, isChosen) {
			return fmt.Errorf("%.40q has no option %.40q", f.Name, value)
		}
	case protocol.CheckboxField:
		if value != Ticked && value != unticked {
			return fmt.Errorf("%.40q is either true or false", f.Name)
		}
	}
	return nil
}

// MakePrintable makes every text of a form safe to show and to send. Only a label keeps its newlines.
func MakePrintable(form *protocol.Form) {
	form.Title = names.Printable(form.Title)
	for i := range form.Fields {
		f := &form.Fields[i]
		f.Name, f.Item, f.Default = names.Printable(f.Name), names.Printable(f.Item), names.Printable(f.Default)
		if f.Kind == protocol.LabelField {
			f.Label = printableLines(f.Label)
		} else {
			f.Label = names.Printable(f.Label)
		}
		for j := range f.Options {
			o := &f.Options[j]
			o.Name, o.Label, o.Item = names.Printable(o.Name), names.Printable(o.Label), names.Printable(o.Item)
		}
	}
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = names.Printable(line)
		}
	}
	text = strings.Join(lines, "\n")
	return strings.ToValidUTF8(text[:min(len(text), names.MaxText)], "")
}
