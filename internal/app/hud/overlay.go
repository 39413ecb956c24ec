package hud

import (
	"cmp"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/boards"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

const hotbarEdge = 50

var middle = ui.Body.At(ui.Middle)

// Draw implements [screen.Game].
func (p *play) Draw(f display.Frame) {
	p.entities, p.pads = f.Entities, p.pads[:0]
	speaker := p.chat.takeSpeaker()
	if speaker != "" && speaker != p.config.Name {
		p.deck.Window.Sound(display.Chime)
	}
	if lost := p.client.Rejoining(); lost != nil {
		p.banner("Reconnecting…", screen.Sentence(lost))
	} else if p.client.Paused() && p.deck.Top() == nil && !p.paused && !p.pausing && !p.hidden && p.may(prefs.Chat) {
		p.banner("The world is paused", "You can look around and chat.")
	}
	if p.hidden || p.deck.Top() != nil && !p.inChat {
		return
	}
	p.drawSpyglass()
	p.drawPain()
	p.drawNames(f)
	if !p.state.Asleep {
		p.drawHorizon(f)
	}
	p.drawDrowsiness()
	// taken is the places that what mods show must keep off.
	taken := []ui.Rect{p.drawLessonCard(), p.drawAreaName()}
	p.covered = nil
	p.drawCrosshair()
	if p.figures {
		taken = append(taken, p.drawFigures(f))
	}
	if p.inChat {
		return
	}
	if p.deck.HasTouch() {
		p.drawPads()
	}
	if p.config.Watching {
		p.drawWatching(f)
		return
	}
	taken = append(taken, p.drawGuardian())
	p.drawBow()
	p.drawGlide()
	taken = append(taken, p.drawToolCard(f))
	if p.grip != spying {
		taken = append(taken, p.drawFoot(f)...)
	}
	for _, pad := range p.pads {
		taken = append(taken, pad.place)
	}
	p.covered = boards.Draw(p.ui, p.client.Display(), taken)[len(taken):]
	if p.held[prefs.Players] {
		p.drawPlayers()
	}
}

// drawFoot draws the hotbar, and all that stands on it. It returns the places of the chat and of all below that.
func (p *play) drawFoot(f display.Frame) []ui.Rect {
	u := p.ui
	r := u.Bounds().Inset(screen.Margin, screen.Margin)
	bar := r.CutBottom(hotbarEdge, ui.Gap).Centre(game.HotbarSlots*hotbarEdge, hotbarEdge)
	p.drawHotbar(bar)
	if p.survival() {
		p.drawVitals(r.CutBottom(symbolEdge, 4).Centre(bar.W, symbolEdge))
	}
	if p.state.Air < game.MaxAir || p.survival() && p.armour() > 0 {
		r.CutBottom(symbolEdge, 4)
	}
	if p.deck.HasTouch() && p.padsRise() > 0 {
		r.CutBottom(3*padEdge+6*ui.Gap, 0)
	}
	boards.DrawAtHotbar(u, p.client.Display(), &r, bar.W-2*ui.Padding)
	line := r.CutBottom(ui.Body.Leading(), ui.Gap)
	noticed := p.drawNotice(line.Y)
	if !noticed {
		p.drawLines(line.Y, p.hint(f), middle)
	}
	if p.deck.HasTouch() {
		r.CutBottom(2*ui.Body.Leading(), ui.Gap) // for the stick, or a hint of more than one line
	}
	rows, below := p.chat.rows(u, p.deck.Now().Add(-chatStays), chatRows), u.Bounds()
	drawRows(u, r.Bottom(), rows)
	chat := r.CutBottom(float32(len(rows))*ui.Body.Leading(), 0)
	chat.W = 0
	for _, row := range rows {
		chat.W = max(chat.W, u.Measure(row.text, row.style)+2*ui.Gap)
	}
	below.CutTop(chat.Bottom(), 0)
	return []ui.Rect{chat, below}
}

// banner tells of something that keeps the player from playing.
func (p *play) banner(heading, text string) {
	u := p.ui
	width := min(screen.Narrow, u.Bounds().W-2*screen.Margin)
	height := 2*ui.Padding + 34 + u.Height(text, width-2*ui.Padding, ui.Body)
	r := u.Panel(ui.Rect{X: (u.Bounds().W - width) / 2, Y: 48, W: width, H: height})
	u.Text(r.CutTop(30, 4), heading, ui.Heading.In(ui.Gold).At(ui.Middle))
	u.Paragraph(&r, text, middle)
}

// drawAreaName names the smallest of the shown areas that the player is in. It returns the place of the name.
func (p *play) drawAreaName() ui.Rect {
	feet := p.client.Self().Predicted.Pos.Block()
	elsewhere := func(a protocol.Area) bool { return !a.Box.Contains(feet) }
	inside := slices.DeleteFunc(slices.Clone(p.client.Areas()), elsewhere)
	if len(inside) == 0 {
		return ui.Rect{}
	}
	ground := func(a protocol.Area) int64 { return int64(a.Box.Max.X-a.Box.Min.X) * int64(a.Box.Max.Z-a.Box.Min.Z) }
	a := slices.MinFunc(inside, func(a, b protocol.Area) int { return cmp.Compare(ground(a), ground(b)) })
	u, text := p.ui, a.Name+", which belongs to "+a.Owner
	u.Tag(u.Bounds().W/2, screen.Margin, text, middle)
	top := ui.Rect{Y: screen.Margin, W: u.Bounds().W, H: middle.Leading()}
	return top.Centre(u.Measure(text, middle)+2*ui.Gap, top.H)
}

func (p *play) drawCrosshair() {
	if p.vantage == display.FromFront || p.config.Watching || p.deck.HasTouch() && p.usePadLabel() == "" {
		return
	}
	u, colour := p.ui, ui.White
	if p.aim.creature != nil {
		colour = ui.Alarm
	}
	for i, colour := range []ui.Colour{ui.Black.Faded(0.35), colour} {
		long, short := 18-2*float32(i), 4-2*float32(i)
		u.Fill(u.Bounds().Centre(long, short), colour)
		u.Fill(u.Bounds().Centre(short, long), colour)
	}
}

func (p *play) drawHotbar(r ui.Rect) {
	u := p.ui
	u.Box(r.Inset(-3, -3), 8, ui.Shade)
	for slot := range game.Slot(game.HotbarSlots) {
		tile := r.Tile(int(slot), game.HotbarSlots)
		p.pads = append(p.pads, pad{tile, prefs.Slot1 + prefs.Action(slot)})
		u.Box(tile.Inset(2, 2), ui.Radius, ui.White.Faded(0.11))
		if slot == p.state.Held {
			u.Box(tile, ui.Radius+1, ui.White.Faded(0.16))
			u.Outline(tile, ui.Radius+1, 2.5, ui.White)
		}
		p.drawStack(tile, p.state.Inventory[slot])
	}
}
