package hud

import (
	"errors"
	"math"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// degreesPerPixel is at a mouse speed of 100%.
	degreesPerPixel = 0.12
	doubleTap       = 300 * time.Millisecond
)

// walkTurns is the degrees from the way that the head points to the way that each key walks. Opposite actions differ
// only in their lowest bit.
var walkTurns = [...]float64{prefs.Forward: 0, prefs.Back: 180, prefs.Left: -90, prefs.Right: 90}

// controls is the state of the keyboard and the mouse while no screen shows.
type controls struct {
	held   [prefs.Actions]bool
	flying bool
	// jumped and walked are when those keys were last pressed, to notice a double tap.
	jumped, walked time.Time
	// running is a sprint that began with a double tap.
	running    bool
	yaw, pitch float64
	// notches is the part of a notch that the wheel has turned and that has not yet counted. A touchpad turns by parts.
	notches float32
}

// Handle implements [screen.Game].
func (p *play) Handle(e ui.Event) {
	p.state = p.client.Game()
	if e.IsTouch() {
		p.handleTouch(e)
		return
	}
	taken := p.handleTools(e)
	if taken {
		return
	}
	action, bound := p.prefs.Keys.Action(e.Key)
	if e.Key == ui.Escape && !bound { // so that no choice of keys locks a player in
		action, bound = prefs.Menu, true
	}
	switch {
	case e.Kind == ui.Dropped && !p.inDeath:
		p.pasteDropped(e.Path)
	case e.Kind == ui.Wheel && p.may(prefs.Slot1):
		p.wheel(e.Notches)
	case e.Kind == ui.Typed && e.Char == '/' && p.prefs.Keys[prefs.Command] == "Slash" && p.may(prefs.Command):
		p.showChat("/") // wherever the layout has it
	case bound && !e.Repeat && p.may(action):
		before := p.steering()
		p.held[action] = e.Kind == ui.Press
		if p.held[action] {
			p.press(action, e)
		} else if action == prefs.Use {
			p.loose()
		}
		if now := p.steering(); now != before {
			p.client.Steer(now, nil)
		}
		if action == prefs.Dig && e.Kind == ui.Release {
			p.stopDigging()
		}
	}
}

// LetGo implements [screen.Game].
func (p *play) LetGo() {
	before := p.steering()
	p.held = [prefs.Actions]bool{}
	p.fingers, p.aiming = nil, nil
	p.grip = loosened
	p.stopDigging()
	if p.steering() != before {
		p.client.Steer(p.steering(), nil)
	}
}

// FlyAhead implements [screen.Game].
func (p *play) FlyAhead() error {
	if !p.mayFly() {
		return errors.New("you may not fly in this world")
	}
	p.flying = true
	p.held[prefs.Forward], p.held[prefs.Sprint] = true, true
	p.client.Steer(p.steering(), nil)
	return nil
}

func (p *play) steering() protocol.Controls {
	var buttons protocol.Buttons
	when := func(on bool, button protocol.Buttons) {
		if on {
			buttons |= button
		}
	}
	stickTurn, push := p.stick()
	when(p.held[prefs.Jump], protocol.Jump)
	when(p.held[prefs.Sneak] || p.grip == guarding && p.canGuard(), protocol.Sneak)
	when(p.held[prefs.Sprint] || p.running && p.held[prefs.Forward] || push > sprintReach, protocol.Sprint)
	when(p.flying, protocol.Fly)
	pushed := direction(p.yaw+stickTurn, 0).Mul(min(push/stickReach, 1))
	x, z := pushed[0], pushed[2]
	for action, turn := range walkTurns {
		if opposite := action ^ 1; p.held[action] && !p.held[opposite] {
			way := direction(p.yaw+turn, 0)
			x, z = x+way[0], z+way[2]
		}
	}
	return protocol.Toward(x, z, buttons)
}

func (p *play) look() protocol.Look {
	return protocol.Look{Yaw: protocol.AngleOf(p.yaw), Pitch: protocol.AngleOf(p.pitch)}
}

// Turn implements [screen.Game].
func (p *play) Turn(right, down float64) {
	speed := degreesPerPixel * float64(p.prefs.MouseSpeed) / 100 / max(p.magnification(), 1)
	if p.prefs.InvertMouse {
		down = -down
	}
	p.yaw = math.Remainder(p.yaw+right*speed, 360)
	p.pitch = min(max(p.pitch-down*speed, -90), 90)
}

// tappedTwice notes the time of a press, and reports whether it closely follows the last.
func (p *play) tappedTwice(last *time.Time) bool {
	if p.deck.Since(*last) < doubleTap {
		*last = time.Time{}
		return true
	}
	*last = p.deck.Now()
	return false
}

func (p *play) press(action prefs.Action, e ui.Event) {
	switch action {
	case prefs.Forward:
		p.running = p.tappedTwice(&p.walked) && !p.flying
	case prefs.Jump:
		// In survival, hurried jumps must not take off, even for one who may fly.
		twice := p.tappedTwice(&p.jumped)
		if twice && !p.survival() && p.mayFly() && p.may(prefs.Fly) {
			p.toggleFlight()
		}
	case prefs.Fly:
		p.toggleFlight()
	case prefs.Dig:
		p.strike()
	case prefs.Use:
		p.use()
	case prefs.Pick:
		p.pick()
	case prefs.Drop:
		// Ctrl+Q quits some browsers.
		p.throw(p.state.Held, e.Control || p.deck.InPage() && p.held[prefs.Sprint])
	case prefs.Undo, prefs.Redo:
		p.undo(action == prefs.Redo || e.Control && e.Shift)
	case prefs.Inventory:
		p.showInventory()
	case prefs.Tools:
		p.showTools()
	case prefs.Chat:
		p.showChat("")
	case prefs.Command:
		p.showChat("/")
	case prefs.Map:
		p.showMap()
	case prefs.Menu:
		p.ShowMenu()
	case prefs.ThirdPerson:
		p.vantage = p.vantage.Next()
	case prefs.Screenshot:
		p.deck.TakePicture()
	case prefs.HideHUD:
		p.hidden = !p.hidden
	case prefs.Figures:
		p.figures = !p.figures
	case prefs.FullScreen:
		p.prefs.FullScreen = !p.prefs.FullScreen
	case prefs.SeeLess:
		p.see(p.prefs.View / 2)
	case prefs.SeeMore:
		p.see(p.prefs.View * 2)
	default:
		if action >= prefs.Slot1 {
			p.choose(game.Slot(action - prefs.Slot1))
		}
	}
}

func (p *play) mayFly() bool { return p.client.Privileges()&protocol.MayFly != 0 }

func (p *play) toggleFlight() {
	p.flying = !p.flying && p.mayFly()
	switch {
	case p.flying:
		p.notify("Flying")
	case p.mayFly():
		p.notify("Walking")
	default:
		p.notify("You may not fly in this world")
	}
}

func (p *play) see(metres int) {
	p.prefs.View = min(max(metres, screen.LeastView), terrain.MaxView)
	text := "View distance: " + screen.ViewDistance(p.prefs.View)
	if most := p.client.MaxView(); p.prefs.View > most {
		text += ", but this server allows " + screen.ViewDistance(most)
	}
	p.notify(text)
}

func (p *play) wheel(notches float32) {
	p.notches += notches
	whole := int(p.notches)
	p.notches -= float32(whole)
	switch {
	case whole == 0:
	case p.held[prefs.Sprint] && p.paste.underway:
		p.nudgePaste(terrain.BlockPos{Y: int32(whole)})
	case p.held[prefs.Sprint] && p.holdsWand():
		p.selection.push(terrain.BlockPos{Y: 1}, int32(whole))
	case p.held[prefs.Sprint] && p.state.InHand().Tool == game.SphereTool:
		p.radius = min(max(p.radius+whole, 1), game.MaxSphere)
	default:
		p.choose(game.Slot((int(p.state.Held) + game.HotbarSlots - whole%game.HotbarSlots) % game.HotbarSlots))
	}
}
