package render

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	degreesPerPixel = 0.12
	doubleTap       = 300 * time.Millisecond
	// repeatEdit is how often a held button digs or places.
	repeatEdit = 250 * time.Millisecond
	maxDraft   = 500
)

// input is the state of the keyboard and the mouse. GLFW's keys are by position, and its
// characters by layout.
type input struct {
	down       map[glfw.Key]bool
	flying     bool
	jumped     time.Time
	yaw, pitch float64
	captured   bool
	blurred    bool
	pointer    *[2]float64 // where it last was; nil just after it is captured

	button  *glfw.MouseButton // the one that is held
	clicks  []glfw.MouseButton
	clicked time.Time
	hotbar  [9]terrain.Block
	slot    int

	typing, opening bool // the key that opens the chat is not typed into it
	draft           []rune
}

func (g *game) listen() {
	g.down = map[glfw.Key]bool{}
	for i, name := range []string{"stone", "dirt", "planks", "brick", "glass", "lamp", "log", "leaves", "slab"} {
		g.hotbar[i], _ = terrain.BlockNamed(name)
	}
	if g.options.Screenshot != "" {
		return
	}
	g.glfw.SetKeyCallback(g.onKey)
	g.glfw.SetCharCallback(g.onChar)
	g.glfw.SetMouseButtonCallback(g.onButton)
	g.glfw.SetCursorPosCallback(g.onPointer)
	g.glfw.SetScrollCallback(func(_ *glfw.Window, _, y float64) {
		if y != 0 {
			g.choose(g.slot - int(math.Copysign(1, y)))
		}
	})
	g.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) { g.blurred = !focused })
	g.capture(true)
}

// poll takes in what has happened since the last frame. Focus that goes and comes back at once, as
// it does when a window opens, is not lost.
func (g *game) poll() {
	if glfw.PollEvents(); g.blurred {
		g.blurred = false
		g.capture(false)
	}
}

func (g *game) capture(captured bool) {
	mode := glfw.CursorNormal
	if g.captured, g.pointer, g.button = captured, nil, nil; captured {
		mode = glfw.CursorDisabled
	}
	g.glfw.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() {
		g.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
	g.releaseKeys()
}

func (g *game) releaseKeys() {
	clear(g.down)
	g.client.Steer(g.controls(), nil)
}

func (g *game) controls() protocol.Controls {
	var buttons protocol.Buttons
	for button, held := range map[protocol.Buttons]bool{
		protocol.Jump: g.down[glfw.KeySpace], protocol.Fly: g.flying,
		protocol.Sneak:  g.down[glfw.KeyLeftShift] || g.down[glfw.KeyRightShift],
		protocol.Sprint: g.down[glfw.KeyLeftControl] || g.down[glfw.KeyRightControl],
	} {
		if held {
			buttons |= button
		}
	}
	axis := func(more, less glfw.Key) float64 { return float64(oneIf(g.down[more]) - oneIf(g.down[less])) }
	way := facing(g.yaw, 0).Mul(axis(glfw.KeyW, glfw.KeyS)).Add(facing(g.yaw+90, 0).Mul(axis(glfw.KeyD, glfw.KeyA)))
	return protocol.Toward(way[0], way[2], buttons)
}

func (g *game) look() protocol.Look {
	return protocol.Look{Yaw: protocol.AngleOf(g.yaw), Pitch: protocol.AngleOf(g.pitch)}
}

func (g *game) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	if g.opening = false; g.typing {
		if action != glfw.Release {
			g.typeKey(key, mods)
		}
		return
	}
	if action == glfw.Repeat {
		return
	}
	before := g.controls()
	if g.down[key] = action == glfw.Press && g.captured; action == glfw.Press {
		g.press(key)
	}
	if now := g.controls(); now != before {
		g.client.Steer(now, nil)
	}
}

func (g *game) press(key glfw.Key) {
	switch {
	case key == glfw.KeyEscape:
		g.capture(!g.captured)
	case key == glfw.KeyF1:
		g.options.NoHUD = !g.options.NoHUD
	case key == glfw.KeyF3:
		g.overlay = !g.overlay
	case !g.captured:
	case key == glfw.KeySpace && time.Since(g.jumped) > doubleTap:
		g.jumped = time.Now()
	case key == glfw.KeySpace || key == glfw.KeyF:
		g.flying, g.jumped = !g.flying, time.Time{}
		g.notify(map[bool]string{true: "Flying", false: "Walking"}[g.flying])
	case key >= glfw.Key1 && key <= glfw.Key9:
		g.choose(int(key - glfw.Key1))
	case key == glfw.KeyT || key == glfw.KeyEnter:
		g.startTyping("")
		g.opening = true
	}
}

// onChar takes the keys that are known by what they print, and the chat's text.
func (g *game) onChar(_ *glfw.Window, char rune) {
	switch {
	case g.opening:
		g.opening = false
	case g.typing:
		g.typeText(string(char))
	case !g.captured && (char == 'q' || char == 'Q'):
		g.glfw.SetShouldClose(true)
	case !g.captured:
	case char == '/':
		g.startTyping("/")
	case char == '+' || char == '=':
		g.setView(g.view.Metres * 2)
	case char == '-':
		g.setView(g.view.Metres / 2)
	}
}

func (g *game) setView(metres int) {
	g.view.Metres = min(max(metres, 64), terrain.MaxView)
	if err := g.client.SetView(g.view); err == nil {
		g.notify(fmt.Sprintf("View: %d m", g.view.Metres))
	}
}

func (g *game) startTyping(text string) {
	g.typing, g.draft, g.button = true, []rune(text), nil
	g.releaseKeys()
}

func (g *game) typeText(text string) {
	g.draft = append(g.draft, []rune(protocol.Printable(text))...)
	g.draft = g.draft[:min(len(g.draft), maxDraft)]
}

func (g *game) typeKey(key glfw.Key, mods glfw.ModifierKey) {
	switch {
	case key == glfw.KeyEnter || key == glfw.KeyKPEnter:
		if g.typing = false; len(g.draft) > 0 {
			g.client.Say(string(g.draft), g.showRefusal)
		}
	case key == glfw.KeyEscape:
		g.typing = false
	case key == glfw.KeyBackspace:
		g.draft = g.draft[:max(len(g.draft)-1, 0)]
	case key == glfw.KeyV && mods&(glfw.ModControl|glfw.ModSuper) != 0:
		g.typeText(glfw.GetClipboardString())
	}
}

func (g *game) showRefusal(err error) {
	if err != nil {
		g.chat.add(protocol.Chat{Text: err.Error()})
	}
}

func (g *game) choose(slot int) {
	g.slot = (slot + len(g.hotbar)) % len(g.hotbar)
	g.notify(g.hotbar[g.slot].Info().Name)
}

func (g *game) onPointer(_ *glfw.Window, x, y float64) {
	if g.captured && !g.typing && g.pointer != nil {
		g.yaw = math.Remainder(g.yaw+(x-g.pointer[0])*degreesPerPixel, 360)
		g.pitch = min(max(g.pitch-(y-g.pointer[1])*degreesPerPixel, -90), 90)
	}
	g.pointer = &[2]float64{x, y}
}

func (g *game) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	switch {
	case action == glfw.Release:
		g.button = nil
	case !g.captured:
		g.capture(true)
	case !g.typing:
		g.button, g.clicks = &button, append(g.clicks, button)
	}
}

// useButtons acts on this frame's clicks, once its aim is known.
func (g *game) useButtons() {
	if len(g.clicks) == 0 && g.button != nil && time.Since(g.clicked) > repeatEdit {
		g.clicks = append(g.clicks, *g.button)
	}
	for _, button := range g.clicks {
		switch g.clicked = time.Now(); {
		case !g.aim.found:
		case button == glfw.MouseButtonLeft:
			g.client.Edit(g.aim.at, terrain.Air.String(), g.showRefusal)
		case button == glfw.MouseButtonRight:
			g.client.Edit(g.aim.before, g.hotbar[g.slot].String(), g.showRefusal)
		case button == glfw.MouseButtonMiddle:
			g.hotbar[g.slot] = g.aim.block
			g.choose(g.slot)
		}
	}
	g.clicks = g.clicks[:0]
}
