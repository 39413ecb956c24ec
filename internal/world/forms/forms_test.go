package forms

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

type (
	field  = protocol.FormField
	answer = protocol.FormAnswer
)

func sample() *protocol.Form {
	return &protocol.Form{ID: 7, Fields: []field{
		{Kind: protocol.LabelField, Label: "hello"},
		{Kind: protocol.TextField, Name: "name", Default: "ada", Length: 4},
		{Kind: protocol.ListField, Name: "colour", Options: []protocol.FormOption{{Name: "red"}, {Name: "blue"}}},
		{Kind: protocol.ListField, Name: "empty"},
		{Kind: protocol.CheckboxField, Name: "sure", Default: unticked},
		{Kind: protocol.ButtonField, Name: "ok"},
	}}
}

// pressing returns an answer to the sample, given names and values in turn.
func pressing(button string, filled ...string) *answer {
	a := &answer{Form: 7, Button: button}
	for pair := range slices.Chunk(filled, 2) {
		a.Values = append(a.Values, protocol.FormValue{Name: pair[0], Value: pair[1]})
	}
	return a
}

func TestAnswerGivesEveryValueInTheFormsOrder(t *testing.T) {
	for want, a := range map[string]*answer{
		"":                                       pressing(""),
		"name=ada colour=red empty= sure=false ": pressing("ok"),
		"name=ёжик colour=blue empty= sure=true ": pressing("ok", "sure", "true", "colour", "blue", "name", "ёжик"),
		"name= colour=red empty= sure=false ":     pressing("ok", "name", "", "empty", ""),
	} {
		values, err := Read(sample(), a)
		got := ""
		for _, v := range values {
			got += v.Field.Name + "=" + v.Text + " "
		}
		if got != want || err != nil {
			t.Errorf("got %q, want %q: %v", got, want, err)
		}
	}
}

func TestAnswerThatDoesNotFitIsRefused(t *testing.T) {
	for want, a := range map[string]*answer{
		"not open":            {Form: 8, Button: "ok"},
		`no button "buy"`:     pressing("buy"),
		`no button "name"`:    pressing("name"),
		"needs a button":      pressing("", "name", "x"),
		`nothing called "ok"`: pressing("ok", "ok", "x"),
		`nothing called ""`:   pressing("ok", "", "x"),
		"twice":               pressing("ok", "name", "a", "name", "b"),
		"at most 4":           pressing("ok", "name", "abcde"),
		"printable":           pressing("ok", "name", "a\nb"),
		"on one line":         pressing("ok", "name", "\u202e"),
		`no option "green"`:   pressing("ok", "colour", "green"),
		`no option ""`:        pressing("ok", "colour", ""),
		`no option "red"`:     pressing("ok", "empty", "red"),
		"true or false":       pressing("ok", "sure", "1"),
	} {
		if _, err := Read(sample(), a); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLongestAnswerToASoundFormFitsInAMessage(t *testing.T) {
	longest := func(i int) string { return fmt.Sprintf("%0*d", maxName, i) }
	form := &protocol.Form{ID: 1 << 63, Fields: []field{{Kind: protocol.ButtonField, Name: longest(99)}}}
	a := &answer{ID: 1 << 31, Form: form.ID, Button: longest(99)}
	for i := range protocol.MaxFormValues {
		f := field{Kind: protocol.ListField, Name: longest(i), Options: []protocol.FormOption{{Name: longest(0)}}}
		value := longest(0)
		if i < maxTyped/MaxLength {
			f = field{Kind: protocol.TextField, Name: f.Name, Length: MaxLength}
			value = strings.Repeat("𝄞", MaxLength)
		}
		form.Fields = append(form.Fields, f)
		a.Values = append(a.Values, protocol.FormValue{Name: f.Name, Value: value})
	}
	if _, err := Read(form, a); err != nil || Check(form) != nil {
		t.Fatal(err, Check(form))
	}
	if size := len(protocol.Encode(nil, a)); size > protocol.MaxClientMessage {
		t.Errorf("it takes %d bytes", size)
	}
}

func TestOnlyALabelKeepsItsNewlines(t *testing.T) {
	const bad = "a\n\x1b\xffb"
	form := &protocol.Form{Title: bad, Fields: []field{
		{Label: bad}, {Kind: protocol.ListField, Label: bad, Options: []protocol.FormOption{{Label: bad}}},
	}}
	MakePrintable(form)
	got := []string{form.Title, form.Fields[0].Label, form.Fields[1].Label, form.Fields[1].Options[0].Label}
	if want := []string{"a  \ufffdb", "a\n \ufffdb", "a  \ufffdb", "a  \ufffdb"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(protocol.Encode(nil, sample()), protocol.Encode(nil, pressing("ok", "name", "bo", "colour", "blue")))
	f.Fuzz(func(t *testing.T, shown, answered []byte) {
		first, _ := protocol.Decode(shown)
		second, _ := protocol.Decode(answered)
		form, isForm := first.(*protocol.Form)
		a, isAnswer := second.(*answer)
		if !isForm || !isAnswer || Check(form) != nil {
			return
		}
		MakePrintable(form)
		if _, err := protocol.Decode(protocol.Encode(nil, form)); err != nil {
			t.Fatal(err)
		}
		values, err := Read(form, a)
		if err != nil || a.Button == "" {
			return
		}
		isPressed := func(f field) bool { return f.Name == a.Button && f.Kind == protocol.ButtonField }
		if a.Form != form.ID || !slices.ContainsFunc(form.Fields, isPressed) {
			t.Fatalf("%+v passed", a)
		}
		for _, v := range values {
			if !couldBeEntered(v) {
				t.Fatalf("%q passed for %+v", v.Text, v.Field)
			}
		}
	})
}

func couldBeEntered(v Value) bool {
	switch v.Field.Kind {
	case protocol.TextField:
		return utf8.RuneCountInString(v.Text) <= int(v.Field.Length) && names.Printable(v.Text) == v.Text
	case protocol.CheckboxField:
		return v.Text == "true" || v.Text == "false"
	}
	isChosen := func(o protocol.FormOption) bool { return o.Name == v.Text }
	return slices.ContainsFunc(v.Field.Options, isChosen) || len(v.Field.Options) == 0 && v.Text == ""
}
