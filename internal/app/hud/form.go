package hud

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/formview"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/world/forms"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// formState is how the player stands with the forms that mods show.
type formState struct {
	// open is nil unless a form is among the deck's screens.
	open *formScreen
	// dismissed is the last that the player closed. The client has it until the server agrees.
	dismissed *protocol.Form
}

// formScreen is the screen of a form, which may have slots.
type formScreen struct {
	carrier
	screen *screen.Screen
	view   *formview.View
}

// followForm opens, changes and closes the screen as the server does the form.
func (p *play) followForm() {
	form, open := p.client.Form(), p.forms.open
	switch {
	case open != nil && form == nil:
		if p.deck.Top() == open.screen {
			p.deck.Pop()
		}
	case open != nil && form != open.view.Form():
		open.view.Show(form)
		open.followSlots()
	case open != nil, form == nil, form == p.forms.dismissed, p.inRespite():
	case p.deck.Top() == nil, p.inDeath:
		p.openForm(form)
	}
}

func (p *play) openForm(form *protocol.Form) {
	s := &formScreen{carrier: carrier{play: p, offersMenu: p.mayBeTrapped()}}
	s.view = formview.New(formview.Config{
		Deck: p.deck, Client: p.client, Refused: p.refused, DrawIcon: p.drawIcon,
		DrawSlots: s.drawBlockSlots, SlotsHeight: s.slotsHeight,
	}, form)
	s.screen = &screen.Screen{Draw: s.draw, Focus: s.view.Focus(), Leave: func() {
		p.forms.open = nil
		p.inChest = false
	}}
	s.followSlots()
	p.forms.open = s
	p.wantsChest = false
	p.deck.Push(s.screen)
}

// followSlots makes the screen one with slots, or one without, to suit its form.
func (s *formScreen) followSlots() {
	s.inChest = forms.Slots(s.view.Form()) != nil
	s.screen.RightClicks = s.inChest
	if !s.inChest { // there is nowhere to put it down, and a click would throw it away
		s.carried = game.Stack{}
	}
}

func (s *formScreen) draw() {
	width := either[float32](s.inChest, bagWidth+2*ui.Padding, screen.Narrow)
	s.drawAround(func() ui.Rect { return s.view.Draw(s.panel(width, s.ui.Bounds().H)) })
	if s.forms.open != s {
		s.dismiss()
	}
}

// dismiss tells the server that the player has closed the form.
func (s *formScreen) dismiss() {
	s.forms.dismissed = s.view.Form()
	s.beginRespite()
	s.client.AnswerForm(s.view.Form().ID, "", nil, nil)
}

// bagCaption is the height of the word over the player's own slots.
const bagCaption = 22

// slotsHeight returns that of a block's slots, or of the line that says that they are not open, and of the inventory.
func (s *formScreen) slotsHeight(at terrain.BlockPos) float32 {
	return max(heightOfSlots(s.slotsOf(at)), slotEdge) + ui.Gap + bagCaption + bagHeight
}

func (s *formScreen) drawBlockSlots(r ui.Rect, at terrain.BlockPos) {
	count := s.slotsOf(at)
	own := r.CutTop(max(heightOfSlots(count), slotEdge), ui.Gap)
	if count == 0 {
		s.ui.Box(own, ui.Radius, ui.Well.Faded(0.6))
		s.ui.Text(own, "These slots are not open", ui.Note.At(ui.Middle))
	}
	s.drawSlots(own, game.FirstChestSlot, game.FirstChestSlot+game.Slot(count))
	s.ui.Text(r.CutTop(bagCaption-2, 2), "Inventory", ui.Note)
	s.drawBag(r)
}
