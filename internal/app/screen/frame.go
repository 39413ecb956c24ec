package screen

import (
	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

// Update implements [display.App]. It takes in the work that has finished, and lets the game act.
func (d *Deck) Update() {
	d.takeResults()
	if d.Game != nil {
		d.Game.Update()
	}
	if !d.UI.Dragging() {
		d.savePrefs()
	}
}

// Draw implements [display.App].
func (d *Deck) Draw(f display.Frame) *ui.Canvas {
	if !d.UI.Dragging() { // or the scale's own slider would move under the pointer
		d.zoom = float32(d.Prefs.Scale) / 100
	}
	d.UI.Resize(f.Width, f.Height, d.zoom)
	d.UI.Pass(ui.Event{}, func() {
		if d.Game != nil {
			d.Game.Draw(f)
		} else if d.config.Backdrop != nil {
			d.config.Backdrop(d.UI)
		}
		if top := d.Top(); top != nil {
			top.Draw()
		}
		d.drawToast()
	})
	return &d.UI.Canvas
}

// Settings implements [display.App].
func (d *Deck) Settings() display.Settings {
	return display.Settings{Volume: float64(d.Prefs.Volume) / 100, VSync: d.Prefs.VSync, FullScreen: d.Prefs.FullScreen}
}

// Client implements [display.App].
func (d *Deck) Client() *client.Client {
	if d.Game == nil {
		return nil
	}
	return d.Game.Client()
}

// Sight implements [display.App].
func (d *Deck) Sight() display.Sight { return d.Game.Sight() }
