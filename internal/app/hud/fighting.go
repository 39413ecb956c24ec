package hud

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// painTime is how long the edges of the picture stay red after a blow.
const painTime = 900 * time.Millisecond

var painColour = ui.RGB(0xc01010)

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
	room, strength := p.ui.Bounds(), min(0.55+0.05*float32(p.lost), 0.85)
	p.ui.Vignette(room.Centre(0.6*room.W, 0.6*room.H), 1.9, painColour.Faded(strength*min(1.5*left, 1)))
}

// foughtGuardian returns the nearest living guardian that is close enough to fight, or nil.
func (p *play) foughtGuardian() (nearest *client.Entity) {
	self, within := mgl64.Vec3(p.client.Self().Pos), 32.0
	for i := range p.entities {
		e := &p.entities[i]
		if e.Health == 0 || e.Appearance&protocol.Dead != 0 {
			continue
		}
		if metres := self.Sub(e.Pos).Len(); metres < within {
			nearest, within = e, metres
		}
	}
	return nearest
}

// drawGuardian draws its health at the top of the picture, and returns the place of that.
func (p *play) drawGuardian() ui.Rect {
	guardian := p.foughtGuardian()
	if guardian == nil {
		return ui.Rect{}
	}
	u, room := p.ui, p.ui.Bounds().Inset(screen.Margin, screen.Margin)
	room.CutTop(either[float32](p.deck.HasTouch(), 48, ui.Body.Leading()), 4) // for the pads, or an area's name
	room = room.Centre(min(room.W, 320), room.H)
	name := ui.Style{Size: 18, Colour: ui.White, Bold: true, Align: ui.Middle, Shadow: true}
	u.Text(room.CutTop(name.Leading(), 2), title(guardian.Creature.Name), name)
	bar := room.CutTop(10, 0)
	u.Box(bar.Inset(-2, -2), 7, ui.Shade)
	colour := either(guardian.Appearance&protocol.Hurt != 0, ui.White, ui.RGB(0xb070f0))
	u.Meter(bar, float32(guardian.Health)/100, colour)
	return ui.Rect{X: bar.X, W: bar.W, H: bar.Bottom()}
}
