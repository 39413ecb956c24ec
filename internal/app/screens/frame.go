package screens

import (
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
)

// Frame is what the window knows of the picture that the interface goes over.
type Frame struct {
	// Width and Height are in pixels.
	Width, Height int
	// Time is how long frames are taking.
	Time time.Duration
	// Terrain is set once some is on screen, and Cells and Quads are how much was drawn.
	Terrain      bool
	Cells, Quads int
	// Entities is those that were drawn. Project returns the pixel of a place, if it is in front.
	Entities []client.Entity
	Project  func(place [3]float64) (x, y float32, ok bool)
}

// Draw lays the interface out. The canvas is good until the next call of any method.
func (a *App) Draw(f Frame) *ui.Canvas {
	if !a.ui.Dragging() { // or the scale's own slider would move under the pointer
		a.zoom = float32(a.prefs.Scale) / 100
	}
	a.ui.Resize(f.Width, f.Height, a.zoom)
	a.ui.Pass(ui.Event{}, func() {
		if a.play == nil {
			drawHills(a.ui)
		} else {
			a.play.drawHUD(f)
		}
		if top := a.top(); top != nil {
			top.draw()
		}
		a.drawToast()
	})
	return &a.ui.Canvas
}

// Handle acts on an event at once.
func (a *App) Handle(e ui.Event) {
	a.attended = true
	spent := a.spent
	a.spent = false
	if spent && e.Kind == ui.Typed {
		return
	}
	top := a.top()
	if top == nil {
		a.play.handle(e)
		a.spent = e.Kind == ui.Press && a.top() != nil
		return
	}
	a.ui.Pass(e, func() {
		top.draw()
		switch { // these work on any screen, unless they are on keys that write
		case len([]rune(a.config.Window.KeyLabel(e.Key))) == 1:
		case a.pressed(prefs.FullScreen):
			a.prefs.FullScreen = !a.prefs.FullScreen
		case a.pressed(prefs.Screenshot):
			a.wantsPicture = true
		}
	})
}

// pressed takes a fresh press of an action's key. Clicks are the screens' own.
func (a *App) pressed(action prefs.Action) bool {
	e := a.ui.Event()
	bound, ok := a.prefs.Keys.Action(e.Key)
	return ok && bound == action && !e.Repeat && e.Key != ui.MouseLeft && e.Key != ui.MouseRight && a.ui.Pressed(e.Key)
}

// escaped takes a fresh press of Esc.
func (a *App) escaped() bool { return !a.ui.Event().Repeat && a.ui.Pressed(ui.Escape) }

// key returns what is printed on an action's key.
func (a *App) key(action prefs.Action) string { return a.config.Window.KeyLabel(a.prefs.Keys[action]) }

// Captures reports whether the mouse turns the player's head. Otherwise it moves a pointer.
func (a *App) Captures() bool { return a.top() == nil }

// MovePointer puts the pointer on a pixel.
func (a *App) MovePointer(x, y float32) { a.ui.MovePointer(x, y) }

// MoveMouse takes how far the mouse has moved.
func (a *App) MoveMouse(right, down float64) {
	a.attended = true
	if a.Captures() {
		a.play.turn(right, down)
	}
}

// Blur is for when the window loses the keyboard. No key stays down, and a game shows its menu.
func (a *App) Blur() {
	if a.Captures() {
		a.play.showMenu()
	}
}
