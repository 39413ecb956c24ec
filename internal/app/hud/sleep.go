package hud

import (
	"fmt"
	"time"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// The view takes dozeTime to fade as the player lies down, and wakeTime to come back.
const dozeTime, wakeTime = 2500 * time.Millisecond, time.Second

// slumber is what the window shows of the player's sleep.
type slumber struct {
	// screen is nil unless it is open. Chat may be open over it.
	screen *screen.Screen
	// drowsiness is how far the view has faded, from 0 to 1, as of followed.
	drowsiness float32
	followed   time.Time
}

// followSleep fades the view, and opens and closes the sleeper's screen. A line of chat may be finished first.
func (p *play) followSleep() {
	s, asleep := &p.slumber, p.state.Asleep
	change := p.deck.Since(s.followed).Seconds() / either(asleep, dozeTime, -wakeTime).Seconds()
	s.drowsiness, s.followed = min(max(s.drowsiness+float32(change), 0), 1), p.deck.Now()
	switch {
	case asleep && p.deck.Top() == nil:
		s.screen = &screen.Screen{Focus: "Get up", Draw: p.drawSleep, Leave: func() { s.screen = nil }}
		p.deck.Push(s.screen)
	case !asleep && s.screen != nil && p.deck.Top() == s.screen:
		p.deck.Pop()
	}
}

func (p *play) drawDrowsiness() {
	if part := p.slumber.drowsiness; part > 0 {
		p.ui.Fill(p.ui.Bounds(), ui.RGB(0x04060f).Faded(0.92*part))
	}
}

func (p *play) drawSleep() {
	u := p.ui
	p.drawDrowsiness()
	room := u.Bounds().Inset(screen.Margin, screen.Margin)
	r := room.Centre(min(screen.Narrow, room.W), 190)
	u.Text(r.CutTop(50, 0), "Sleeping…", ui.Style{Size: 36, Colour: ui.Ink, Bold: true, Align: ui.Middle, Shadow: true})
	p.deck.Centred(r.CutTop(50, ui.Gap), awaitedWords(int(p.state.Awaited)), ui.Body)
	buttons := r.CutTop(ui.Line, ui.Gap).Centre(300, ui.Line)
	if stuck := p.client.Paused() || p.client.Rejoining() != nil; stuck && p.deck.Escaped() {
		p.ShowMenu() // nobody can get up now, but they can leave
	}
	if u.Button(buttons.Part(0, 2), "Get up", ui.Plain) || p.deck.Escaped() || p.deck.Pressed(prefs.Jump) {
		p.client.Wake(p.refused)
	}
	switch {
	case u.Button(buttons.Part(1, 2), "Chat", ui.Plain):
		p.showChat("")
	case p.deck.Pressed(prefs.Chat):
		p.showChat("")
		p.deck.SkipTyped()
	case p.deck.Pressed(prefs.Command):
		p.showChat("/")
		p.deck.SkipTyped()
	}
	p.drawNotice(r.Y)
	fit := int((room.Bottom() - r.Y) / ui.Body.Leading())
	drawRows(u, room.Bottom(), p.chat.rows(u, p.deck.Now().Add(-chatStays), min(fit, chatRows)))
}

// awaitedWords says how many more must sleep.
func awaitedWords(awaited int) string {
	switch awaited {
	case 0:
		return "It will soon be morning."
	case 1:
		return "The night will pass when 1 more player sleeps."
	}
	return fmt.Sprintf("The night will pass when %d more players sleep.", awaited)
}
