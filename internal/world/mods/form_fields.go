package mods

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// fieldKind is one kind of a form's field: the key that makes a field one, and the other keys that it takes.
type fieldKind struct {
	key   string
	kind  protocol.FieldKind
	takes []string
}

// fieldKinds ends with the label, whose key the others take too.
var fieldKinds = []fieldKind{
	{"button", protocol.ButtonField, []string{"label", "item"}},
	{"text", protocol.TextField, []string{"label", "default", "length"}},
	{"list", protocol.ListField, []string{"label", "default", "options"}},
	{"checkbox", protocol.CheckboxField, []string{"label", "default"}},
	{"slots", protocol.SlotsField, []string{"label"}},
	{"label", protocol.LabelField, []string{"item"}},
}

// formReader makes a form from a mod's table, at the mod's expense.
type formReader struct {
	m       *mod
	form    *modForm
	options int
}

func (m *mod) readForm(table *lua.Table) *modForm {
	m.box.Charge(formCost)
	r := formReader{m: m, form: &modForm{Form: new(protocol.Form), mod: m, bytes: formBytes}}
	f := m.fields(table, formRecord)
	r.form.Title = r.words("title", f.values["title"])
	r.form.onClose = f.function("on_close")
	for _, value := range f.list("fields", protocol.MaxFormFields) {
		field := r.open(value)
		if field.has("row") {
			r.addRow(field)
		} else {
			r.add(field, false)
		}
	}
	if err := forms.Check(r.form.Form); err != nil {
		m.box.Fail("%v", err)
	}
	forms.MakePrintable(r.form.Form)
	return r.form
}

// grow counts more bytes of the form.
func (r *formReader) grow(bytes int) {
	r.m.pay(bytes)
	r.form.bytes += bytes
	if r.form.bytes > maxFormBytes {
		r.m.box.Fail("a form may hold at most %d KiB; show it a page at a time", maxFormBytes>>10)
	}
}

// words returns a string or a number for the player to read, or nothing if there is no value.
func (r *formReader) words(what string, value lua.Value) string {
	if value == nil {
		return ""
	}
	text, ok := lua.AsString(value)
	if !ok {
		r.m.box.Fail("%s must be a string", what)
	}
	// The copy does not keep the whole of a long string alive.
	text = string(r.m.box.Text(text[:min(len(text), protocol.MaxText)]))
	r.grow(len(text))
	return text
}

// name is words for what an answer gives back. It takes no number, as that would come back as a string.
func (r *formReader) name(f fields, key string) string { return r.words(key, lua.String(f.text(key))) }

func (r *formReader) item(f fields) string {
	if !f.has("item") {
		return ""
	}
	item, err := r.m.catalogue().ItemNamed(r.name(f, "item"))
	r.m.check(err)
	return item.Name
}

// open returns the keys of a field's table.
func (r *formReader) open(value lua.Value) fields {
	r.m.box.Charge(fieldCost)
	table, ok := value.(*lua.Table)
	if !ok {
		r.m.box.Fail(`a form's field must be a table, such as {label = "Hello"}`)
	}
	return r.m.fields(table, formFieldRecord)
}

func (r *formReader) addRow(row fields) {
	r.allowOnly(row, fieldKind{key: "row"})
	for i, value := range row.list("row", maxRow) {
		field := r.open(value)
		if field.has("row") || field.has("slots") {
			r.m.box.Fail("a row cannot hold slots or another row")
		}
		r.add(field, i > 0)
	}
}

func (r *formReader) allowOnly(f fields, kind fieldKind) {
	for _, key := range slices.Sorted(maps.Keys(f.values)) {
		if key != kind.key && !slices.Contains(kind.takes, key) {
			r.m.box.Fail("a field with %s cannot also have %s", kind.key, key)
		}
	}
}

func (r *formReader) add(f fields, beside bool) {
	if len(r.form.Fields) == protocol.MaxFormFields {
		r.m.box.Fail("a form may hold at most %d fields", protocol.MaxFormFields)
	}
	i := slices.IndexFunc(fieldKinds, func(k fieldKind) bool { return f.has(k.key) })
	if i < 0 {
		r.m.box.Fail("a form's field needs one of label, button, text, list, checkbox, slots and row")
	}
	kind := fieldKinds[i]
	r.allowOnly(f, kind)
	r.grow(fieldBytes)
	field := protocol.FormField{Kind: kind.kind, Label: r.words("label", f.values["label"]), Beside: beside}
	field.Item = r.item(f)
	if field.Kind == protocol.ButtonField || forms.TakesValue(&field) {
		field.Name = r.name(f, kind.key)
	}
	switch field.Kind {
	case protocol.TextField:
		r.readText(f, &field)
	case protocol.ListField:
		r.readList(f, &field)
	case protocol.CheckboxField:
		field.Default = strconv.FormatBool(f.flag("default"))
	case protocol.SlotsField:
		field.At = r.place(f)
		r.grow(slotsBytes)
	}
	r.form.Fields = append(r.form.Fields, field)
}

// readText makes the default fit, as it is often what some player has written.
func (r *formReader) readText(f fields, field *protocol.FormField) {
	field.Length = uint16(f.numberOr("length", usualLength, 1, forms.MaxLength))
	letters := []rune(names.Printable(r.words("default", f.values["default"])))
	field.Default = string(letters[:min(len(letters), int(field.Length))])
}

// readList passes over a default that is not among the options, as it is often an old choice from a changing list.
func (r *formReader) readList(f fields, field *protocol.FormField) {
	chosen := r.name(f, "default")
	values := f.list("options", protocol.MaxFormOptions)
	r.options += len(values)
	if r.options > protocol.MaxFormOptions {
		r.m.box.Fail("a form's lists may hold %d options in all", protocol.MaxFormOptions)
	}
	field.Options = make([]protocol.FormOption, len(values))
	for i, value := range values {
		field.Options[i] = r.option(value)
		if field.Options[i].Name == chosen {
			field.Default = chosen
		}
	}
}

func (r *formReader) option(value lua.Value) protocol.FormOption {
	r.m.box.Charge(optionCost)
	r.grow(optionBytes)
	if name, ok := value.(lua.String); ok {
		return protocol.FormOption{Name: r.words("an option", name)}
	}
	table, ok := value.(*lua.Table)
	if !ok {
		r.m.box.Fail(`an option must be a string, or a table such as {name = "red", label = "Red"}`)
	}
	r.m.box.Charge(optionCost)
	f := r.m.fields(table, optionRecord)
	return protocol.FormOption{Name: r.name(f, "name"), Label: r.words("label", f.values["label"]), Item: r.item(f)}
}

func (r *formReader) place(f fields) terrain.BlockPos {
	var at [3]int32
	values := make([]lua.Value, len(at))
	copy(values, f.list("slots", len(at)))
	for axis, value := range values {
		metres := r.m.inRange("each of slots = {x, y, z}", value, -terrain.Edge, terrain.Edge-1)
		at[axis] = int32(math.Floor(metres))
	}
	return terrain.BlockPos{X: at[0], Y: at[1], Z: at[2]}
}
