package hud

import (
	"errors"
	"fmt"
	"math"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// wandMetres is how far the wand and a paste reach.
	wandMetres = 96
	// airMetres is how far ahead the wand puts a corner when it points at nothing.
	airMetres = 5
	// ownCommand starts one of the server's commands, even where a mod has taken its name.
	ownCommand = "/" + terrain.OwnPrefix
)

// builder is the state of the tools for whoever may fill.
type builder struct {
	selection selection
	// with is the ID of the block to fill with, if the player has chosen one, and old that of the one to replace.
	with, old string
	clipboard clipboard
	paste     paste
	preview   preview
	// inTools is set while their panel is open, even under another screen.
	inTools bool
	// folder is the one that the player last opened a file in.
	folder string
	marks  display.Marks
}

// selection is a box, by the two corners that the wand has set.
type selection struct {
	corners [2]terrain.BlockPos
	set     [2]bool
}

// box returns the selection, if it has a corner. With only one, it is that block.
func (s *selection) box() (box terrain.Box, ok bool) {
	return terrain.BoxOf(s.corners[0], s.corners[1]), s.set[0] || s.set[1]
}

func (s *selection) complete() bool { return s.set[0] && s.set[1] }

func (s *selection) setCorner(i int, at terrain.BlockPos) {
	s.corners[i], s.set[i] = at, true
	if !s.set[1-i] {
		s.corners[1-i] = at
	}
}

// stretch grows the selection to hold a block.
func (s *selection) stretch(to terrain.BlockPos) {
	box, ok := s.box()
	if !ok {
		s.setCorner(0, to)
		return
	}
	s.setCorner(0, terrain.BoxOf(box.Min, to).Min)
	s.setCorner(1, terrain.BoxOf(box.Max, to).Max)
}

// push moves the side that lies one way outward by some blocks, or inward as far as the opposite one.
func (s *selection) push(way terrain.BlockPos, blocks int32) {
	if _, ok := s.box(); !ok {
		return
	}
	along := func(at terrain.BlockPos) int32 { return at.X*way.X + at.Y*way.Y + at.Z*way.Z }
	far, near := &s.corners[0], &s.corners[1]
	if along(*near) > along(*far) {
		far, near = near, far
	}
	blocks = max(blocks, along(*near)-along(*far))
	*far = far.Offset(way.X*blocks, way.Y*blocks, way.Z*blocks)
	s.set = [2]bool{true, true}
}

func (s *selection) move(by terrain.BlockPos) {
	for i := range s.corners {
		s.corners[i] = s.corners[i].Offset(by.X, by.Y, by.Z)
	}
}

func (p *play) mayFill() bool { return p.client.Privileges().Has(protocol.MayFill) }

func (p *play) holdsWand() bool { return p.state.InHand().Tool == game.Wand }

var (
	errMayNotFill  = errors.New("the builder's tools need the fill privilege, which an admin can grant")
	errNoSelection = errors.New("nothing is selected; hold the wand, and click two corners of a box")
)

// selected returns the selection, or tells the player why there is none to work on.
func (p *play) selected(verb string) (box terrain.Box, ok bool) {
	box, ok = p.selection.box()
	var err error
	switch {
	case !p.mayFill():
		err = errMayNotFill
	case !ok:
		err = errNoSelection
	default:
		err = clip.CheckBox(box, verb)
	}
	p.refused(err)
	return box, err == nil
}

// pointed returns the block that the wand points at, or one in the air ahead.
func (p *play) pointed() terrain.BlockPos {
	if p.aim.block != terrain.Air {
		return p.aim.At
	}
	return p.gaze().blockAt(airMetres)
}

// heading returns the step along the ground that is nearest to the way that the player looks.
func (p *play) heading() terrain.BlockPos {
	x, z := p.facing().Step()
	return terrain.BlockPos{X: x, Z: z}
}

func (p *play) facing() terrain.Facing { return terrain.North.Turned(int(math.Round(p.yaw / 90))) }

// nudgeFor returns the step that a key stands for, as the player sees it.
func (p *play) nudgeFor(key ui.Key) (step terrain.BlockPos, ok bool) {
	ahead := p.heading()
	step, ok = map[ui.Key]terrain.BlockPos{
		ui.ArrowUp: ahead, ui.ArrowDown: {X: -ahead.X, Z: -ahead.Z},
		ui.ArrowRight: {X: -ahead.Z, Z: ahead.X}, ui.ArrowLeft: {X: ahead.Z, Z: -ahead.X},
		ui.PageUp: {Y: 1}, ui.PageDown: {Y: -1},
	}[key]
	return step, ok
}

// handleTools acts on a press that is meant for the builder's tools, and reports whether it was one.
func (p *play) handleTools(e ui.Event) bool {
	if e.Kind != ui.Press {
		return false
	}
	action, bound := p.prefs.Keys.Action(e.Key)
	if !bound {
		action = prefs.Actions
	}
	switch shortcut := e.Control && !e.Repeat; {
	case shortcut && e.Char == 'v' && (p.holdsWand() || !bound && p.mayFill()):
		p.startPaste()
	case p.paste.underway:
		return p.pressInPaste(action, e)
	case !p.holdsWand(): // Ctrl also sprints, so a slip of the finger must not cut a selection that is not shown
		return false
	case shortcut && e.Char == 'c':
		p.copySelection(nil)
	case shortcut && e.Char == 'x':
		p.cutSelection()
	default:
		return p.pressWithWand(action, e)
	}
	return true
}

func (p *play) pressWithWand(action prefs.Action, e ui.Event) bool {
	p.takeAim()
	step, nudges := p.nudgeFor(e.Key)
	free := action == prefs.Actions
	switch {
	case action == prefs.Dig:
		p.swing()
		p.selection.setCorner(0, p.pointed())
	case action == prefs.Use:
		p.swing()
		p.selection.setCorner(1, p.pointed())
	case action == prefs.Pick:
		p.selection.stretch(p.pointed())
	case free && nudges && e.Control:
		p.selection.push(step, 1)
	case free && nudges:
		p.selection.move(step)
	case free && !e.Repeat && (e.Key == ui.Delete || e.Key == ui.Backspace):
		p.clearSelection()
	default:
		return false
	}
	return true
}

// command has the server do something to the selection. It says in chat what came of that.
func (p *play) command(verb string, box terrain.Box, rest ...string) {
	low, high := box.Min, box.Max
	line := fmt.Sprint(ownCommand, verb, " ", low.X, low.Y, low.Z, high.X, high.Y, high.Z)
	for _, word := range rest {
		line += " " + word
	}
	p.client.Say(line, p.refused)
}

func (p *play) fillSelection(block string) {
	if box, ok := p.selected("fill"); ok {
		p.command("fill", box, block)
	}
}

func (p *play) clearSelection() { p.fillSelection(terrain.Air.String()) }

func (p *play) replaceInSelection(old, with string) {
	if box, ok := p.selected("change"); ok {
		p.command("replace", box, old, with)
	}
}

func (p *play) hollowSelection() {
	if box, ok := p.selected("hollow"); ok {
		p.command("hollow", box)
	}
}

// takeWand puts the wand in the hand.
func (p *play) takeWand() {
	for _, item := range p.state.Catalogue.Items() {
		if item.Tool != game.Wand {
			continue
		}
		if p.survival() && game.Count(p.state.Inventory[:], item.Name) == 0 {
			p.askForWand(item.Name)
		} else {
			p.take(item.Name)
		}
		return
	}
	p.refused(errors.New("this server has no wand"))
}

// askForWand has the server give the wand, which may land anywhere in the inventory, and then takes it in the hand.
func (p *play) askForWand(name string) {
	p.deck.Background(func() func() {
		err := p.await(func(done func(error)) { p.client.Say(ownCommand+"wand", done) })
		return func() {
			p.refused(err)
			if err == nil {
				p.state = p.client.Game()
				p.take(name)
			}
		}
	})
}
