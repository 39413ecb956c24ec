package menus

import (
	"cmp"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// name returns the player's name.
func (a *App) name() string { return cmp.Or(a.Prefs.Name, a.config.Launcher.Player.Name) }

// nameField edits the player's name.
type nameField struct {
	ui.Field
	// wrong is set while its text cannot be a name.
	wrong bool
}

func (a *App) newNameField() *nameField {
	f := &nameField{Field: ui.Field{Hint: a.config.Launcher.Player.Name, Limit: protocol.MaxName}}
	f.Set(a.name())
	return f
}

// editName draws the field under its label, and reports whether Enter was pressed in it. The player's name follows
// the text whenever that is a valid name, or empty.
func (a *App) editName(body *ui.Rect, f *nameField) (entered bool) {
	if f.wrong {
		label := ui.Rect{X: body.X, Y: body.Y, W: body.W, H: 20}
		a.UI.Text(label, "Use only letters, digits and . - _", ui.Note.In(ui.Alarm).At(ui.Right))
	}
	before := f.String()
	entered = a.UI.Field("your name", a.Labelled(body, "Your name"), &f.Field)
	if f.String() != before {
		name, err := names.Check(f.String())
		f.wrong = err != nil && f.String() != ""
		if !f.wrong {
			a.Prefs.Name = name
		}
	}
	return entered
}
