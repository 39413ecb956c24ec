package protocol

import "terrace.example/terrace/terrain"

// The limits of a [Form] and of its answer.
const (
	MaxFormFields = 256
	// MaxFormOptions is the most options in all of a form's lists together.
	MaxFormOptions = 1024
	// MaxFormValues is the most fields in a form that take a value.
	MaxFormValues = 32
)

// FormID pairs a form with its answer. It is never zero.
type FormID uint64

// Form is a screen that a mod shows to a player. It replaces any that they have. They may answer it once, and it stays
// until [FormClosed] or the next form.
type Form struct {
	ID     FormID
	Title  string
	Fields []FormField
}

// FieldKind says what a [FormField] is. A client leaves out a kind that it does not know.
type FieldKind uint8

// Each kind is listed with what it reads besides Label and Beside.
const (
	LabelField    FieldKind = iota // Item; newlines part its paragraphs
	ButtonField                    // Name and Item
	TextField                      // Name, Default and Length
	ListField                      // Name, Options and Default, which is the first option's name if it is empty
	CheckboxField                  // Name and Default, which is "true" or "false"
	SlotsField                     // At, the block whose slots the server opens as a chest
)

// FormField is one part of a form.
type FormField struct {
	Kind        FieldKind
	Name, Label string
	// Item, if set, is shown as an icon.
	Item    string
	Default string
	// Length is the most characters that may be typed.
	Length  uint16
	Options []FormOption
	At      terrain.BlockPos
	// Beside puts it in one row with the field before.
	Beside bool
}

// FormOption is one line of a list. Without a Label it shows its Name. Item, if set, is shown as an icon.
type FormOption struct{ Name, Label, Item string }

func (m *Form) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	c.text("title", &m.Title)
	rows(c, "fields", &m.Fields, MaxFormFields, func(c *codec, f *FormField) {
		fixed(c, "kind", &f.Kind)
		c.text("name", &f.Name)
		c.text("label", &f.Label)
		c.text("item", &f.Item)
		c.text("default", &f.Default)
		unsigned(c, "length", &f.Length)
		rows(c, "options", &f.Options, MaxFormOptions, func(c *codec, o *FormOption) {
			c.text("name", &o.Name)
			c.text("label", &o.Label)
			c.text("item", &o.Item)
		})
		blockPos(c, &f.At)
		c.flag("beside", &f.Beside)
	})
}

// FormClosed takes away the player's form.
type FormClosed struct{ Form FormID }

func (m *FormClosed) fields(c *codec) { unsigned(c, "form", &m.Form) }

// FormAnswer presses one of a form's buttons or, with no Button, closes the form. It is answered once the mod has acted
// on it.
type FormAnswer struct {
	ID     RequestID
	Form   FormID
	Button string
	// A field that is left out of Values has its default.
	Values []FormValue
}

// FormValue is what a player has put in the field with a name: text, an option's name, or "true" or "false".
type FormValue struct{ Name, Value string }

func (m *FormAnswer) fields(c *codec) {
	unsigned(c, "id", &m.ID)
	unsigned(c, "form", &m.Form)
	c.text("button", &m.Button)
	list(c, "values", &m.Values, MaxFormValues, func(c *codec, v *FormValue) {
		c.text("name", &v.Name)
		c.text("value", &v.Value)
	})
}
