package hud

import (
	"time"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// A mod cannot trap a player with forms or with a block's slots. Neither covers the menu or the chat. After the player
// has closed one, no other opens for respiteTime, so a second Esc reaches the menu. One that opens within suspectTime
// has a button for the menu.
const (
	respiteTime = 700 * time.Millisecond
	suspectTime = 5 * time.Second
)

// beginRespite notes that the player has closed a screen that a mod opened.
func (p *play) beginRespite() { p.respiteBegan = p.deck.Now() }

func (p *play) inRespite() bool { return p.deck.Since(p.respiteBegan) < respiteTime }

func (p *play) mayBeTrapped() bool { return p.deck.Since(p.respiteBegan) < suspectTime }

func (p *play) drawMenuButton() {
	corner := ui.Rect{X: screen.Margin, Y: screen.Margin, W: 76, H: ui.Line}
	if p.ui.Button(corner, "Menu", ui.Plain) {
		p.ShowMenu()
	}
}
