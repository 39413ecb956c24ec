package hud

import (
	"time"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// noticeTime is how long a notice stays. A refusal stays twice as long.
const noticeTime = 2500 * time.Millisecond

// notice is a few words over the hotbar.
type notice struct {
	text  string
	style ui.Style
	until time.Time
}

// notify shows a notice. Any goroutine may call it.
func (p *play) notify(text string) {
	p.notice.Store(&notice{text, ui.Body, p.deck.Now().Add(noticeTime)})
}

// refused shows why the server would not do something. It does nothing with nil. Any goroutine may call it.
func (p *play) refused(err error) {
	if err != nil {
		p.notice.Store(&notice{screen.Sentence(err), ui.Body.In(ui.Alarm), p.deck.Now().Add(2 * noticeTime)})
	}
}

// drawNotice draws the notice with its last line at y, and reports whether there was one.
func (p *play) drawNotice(y float32) bool {
	n := p.notice.Load()
	if n == nil || n.text == "" || p.deck.Now().After(n.until) {
		return false
	}
	p.drawLines(y, n.text, n.style)
	return true
}

// drawLines draws some words across the middle, with their last line at y.
func (p *play) drawLines(y float32, text string, style ui.Style) {
	if text == "" {
		return
	}
	lines := p.ui.Wrap(text, p.ui.Bounds().W-2*screen.Margin, style)
	for i, line := range lines {
		p.ui.Tag(p.ui.Bounds().W/2, y-float32(len(lines)-1-i)*style.Leading(), line, style.At(ui.Middle))
	}
}
