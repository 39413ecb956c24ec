package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Sight implements [screen.Game].
func (p *play) Sight() display.Sight {
	return display.Sight{
		Self: p.client.Self(), Name: p.config.Name,
		Yaw: p.yaw, Pitch: p.pitch, FieldOfView: p.fieldOfView(), Vantage: p.viewpoint(),
		ViewMetres: p.client.View().Metres, TimeOfDay: p.timeOfDay(),
		Bare: p.hidden || p.config.Watching, Still: p.config.Unattended,
		Outlined: p.aim.block != terrain.Air && p.aim.creature == nil && !p.inTools && p.aims(), Aimed: p.aim.At,
		Marks: p.marks, Setter: p.ui.Setter(),
		Drawn: p.drawn(), Guarding: p.guards(), Spying: p.grip == spying,
	}
}

// viewpoint returns the player's vantage, but a spyglass is always at their eye.
func (p *play) viewpoint() display.Vantage {
	return either(p.grip == spying, display.FirstPerson, p.vantage)
}

// aims reports whether the player is aiming at anything. On a touch screen that takes a finger.
func (p *play) aims() bool {
	return !p.config.Watching && p.grip != spying && (!p.deck.HasTouch() || p.aiming != nil || p.held[prefs.Use])
}

// fieldOfView returns the degrees from the top of the picture to its foot. A phone that is held upright gets more, or
// it would show too little to each side.
func (p *play) fieldOfView() float64 {
	degrees, room := float64(p.prefs.FieldOfView), p.ui.Bounds()
	magnified := p.magnification()
	if p.deck.HasTouch() && room.W < room.H {
		magnified /= math.Sqrt(float64(room.H / room.W))
	}
	if magnified == 1 {
		return degrees
	}
	rise := math.Tan(mgl64.DegToRad(degrees/2)) / magnified
	return 2 * mgl64.RadToDeg(math.Atan(rise))
}

func (p *play) timeOfDay() float64 {
	if p.config.Time != nil {
		return float64(*p.config.Time) / protocol.DayTicks
	}
	return p.client.TimeOfDay()
}
