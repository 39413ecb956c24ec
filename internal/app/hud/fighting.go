package hud

import (
	"time"

	"terrace.example/terrace/internal/app/ui"
)

// painTime is how long the edges of the picture stay red after a blow.
const painTime = 600 * time.Millisecond

// pain is the latest loss of health.
type pain struct {
	// health is the player's as of the last frame. At the time hurt, it fell by lost.
	health, lost uint8
	hurt         time.Time
}

func (p *play) feelPain() {
	if p.state.Health < p.health {
		p.lost, p.hurt = p.health-p.state.Health, p.deck.Now()
	}
	p.health = p.state.Health
}

// drawPain reddens the edges of the picture, the more for a harder blow.
func (p *play) drawPain() {
	left := 1 - float32(p.deck.Since(p.hurt))/float32(painTime)
	if left <= 0 {
		return
	}
	room, strength := p.ui.Bounds(), min(0.45+0.06*float32(p.lost), 0.85)
	p.ui.Vignette(room.Centre(0.6*room.W, 0.6*room.H), 2.2, ui.RGB(0xc01010).Faded(strength*left))
}
