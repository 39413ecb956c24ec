package screen

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
)

// Handle implements [display.App]. The event goes to the top screen, or to the game if none is open.
func (d *Deck) Handle(e ui.Event) {
	d.attended = true
	skip := d.skipTyped && e.Kind == ui.Typed
	d.skipTyped = false
	if skip {
		return
	}
	switch top := d.Top(); {
	case e.Kind == ui.Windowed:
		d.Prefs.FullScreen = false
	case e.Kind == ui.Dropped && d.Game == nil:
		d.dropOn(top, e.Path)
	case top == nil || e.Kind == ui.Dropped:
		d.Game.Handle(e)
		d.skipTyped = e.Kind == ui.Press && d.Top() != nil // the key that opens a screen is not typed into it
	case e.IsTouch():
		if top.Touched != nil {
			top.Touched(e)
		}
		d.point(e)
	default:
		d.pass(e)
	}
}

// pass gives an event to the top screen, if one is open.
func (d *Deck) pass(e ui.Event) {
	top := d.Top()
	if top == nil {
		return
	}
	d.UI.Pass(e, func() {
		top.Draw()
		if writes := utf8.RuneCountInString(d.Window.KeyLabel(e.Key)) == 1; !writes {
			d.takeWindowKeys()
		}
	})
}

func (d *Deck) dropOn(s *Screen, path string) {
	if s.Dropped == nil {
		d.Tell("To open a world, drop it on the main menu. To paste a build, first enter a world.")
		return
	}
	s.Dropped(path)
}

// takeWindowKeys acts on the keys that work on every screen.
func (d *Deck) takeWindowKeys() {
	if d.Pressed(prefs.FullScreen) {
		d.Prefs.FullScreen = !d.Prefs.FullScreen
	} else if d.Pressed(prefs.Screenshot) {
		d.TakePicture()
	}
}

// SkipTyped drops the character that follows the present key press, because the press has already had an effect.
func (d *Deck) SkipTyped() { d.skipTyped = true }

// Attended reports whether anybody has touched the keyboard or the mouse.
func (d *Deck) Attended() bool { return d.attended }

// Pressed takes the event if it is a fresh press of an action's key. It leaves clicks to the screen's controls.
func (d *Deck) Pressed(action prefs.Action) bool {
	e := d.UI.Event()
	if e.Repeat || e.Key == ui.MouseLeft || e.Key == ui.MouseRight {
		return false
	}
	bound, ok := d.Prefs.Keys.Action(e.Key)
	return ok && bound == action && d.UI.Pressed(e.Key)
}

// Escaped takes the event if it is a fresh press of Esc.
func (d *Deck) Escaped() bool { return !d.UI.Event().Repeat && d.UI.Pressed(ui.Escape) }

// KeyFor returns what is printed on an action's key.
func (d *Deck) KeyFor(action prefs.Action) string {
	if d.Prefs.Keys[action] == "" {
		return "(no key)"
	}
	return d.Window.KeyLabel(d.Prefs.Keys[action])
}

// unbindMissingKeys takes away each key that this system lacks, with a warning. The settings' file keeps the key, as
// another system may share the file.
func (d *Deck) unbindMissingKeys() {
	var missing []error
	for action := range prefs.Actions {
		key := d.Prefs.Keys[action]
		if key == "" || d.Window.HasKey(key) {
			continue
		}
		d.Prefs.Keys[action], d.savedPrefs.Keys[action] = "", ""
		const advice = "this system has no key “%s”, so “%s” is unbound; choose a key for it in the settings"
		missing = append(missing, fmt.Errorf(advice, key, action))
	}
	d.Warn(errors.Join(missing...))
}

// Captures implements [display.App].
func (d *Deck) Captures() bool { return d.Top() == nil }

// MovePointer implements [display.App].
func (d *Deck) MovePointer(x, y float32) { d.UI.MovePointer(x, y) }

// MoveMouse implements [display.App].
func (d *Deck) MoveMouse(right, down float64) {
	d.attended = true
	if d.Captures() {
		d.Game.Turn(right, down)
	}
}

// Blur implements [display.App]. A game shows its menu, so that no key stays down.
func (d *Deck) Blur() {
	if d.Captures() {
		d.Game.ShowMenu()
	}
}
