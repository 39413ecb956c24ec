package screen

import (
	"time"

	"terrace.example/terrace/internal/app/ui"
)

// How long news and a warning stay on screen.
const tellTime, warnTime = 4 * time.Second, 10 * time.Second

// toast is a sentence at the top of the window.
type toast struct {
	text  string
	style ui.Style
	until time.Time
}

// Tell shows a sentence for a few seconds.
func (d *Deck) Tell(text string) { d.toast = toast{text, ui.Body, d.Now().Add(tellTime)} }

// Warn shows and logs a failure that needs no answer. It does nothing with nil.
func (d *Deck) Warn(err error) {
	if err != nil {
		d.config.Logger.Warn(err.Error())
		d.toast = toast{Sentence(err), ui.Body.In(ui.Alarm), d.Now().Add(warnTime)}
	}
}

func (d *Deck) drawToast() {
	if !d.Now().Before(d.toast.until) {
		return
	}
	u := d.UI
	for i, line := range u.Wrap(d.toast.text, u.Bounds().W*0.8, ui.Body) {
		u.Tag(u.Bounds().W/2, Margin+float32(i)*ui.Body.Leading(), line, d.toast.style.At(ui.Middle))
	}
}
