package hud

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/boards"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	hotbarEdge = 50
	// nameMetres is how far away a player's name is shown.
	nameMetres = 64
	// hintTime is how long a newcomer is shown the keys.
	hintTime = 15 * time.Second
)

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

// drawFigures draws those that a key shows, and returns their place.
func (p *play) drawFigures(f display.Frame) ui.Rect {
	place := ui.Rect{X: screen.Margin, Y: screen.Margin}
	for _, line := range p.figureLines(f) {
		p.ui.Tag(place.X, place.Bottom(), line, ui.Note.In(ui.Ink))
		place.W = max(place.W, p.ui.Measure(line, ui.Note)+2*ui.Gap)
		place.H += ui.Note.Leading()
	}
	return place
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

// hint returns what a newcomer, or the holder of a special tool, needs to be told.
func (p *play) hint(f display.Frame) string {
	key := p.deck.KeyFor
	dig, use := key(prefs.Dig), key(prefs.Use)
	switch tool := p.state.InHand().Tool; {
	case !f.Terrain:
		return "Loading the world…"
	case p.config.Unattended:
		return ""
	case p.toolHint() != "":
		return p.toolHint()
	case tool == game.SphereTool:
		return fmt.Sprintf("%s digs  ·  %s fills with %s  ·  radius %d (%s and wheel)",
			dig, use, words.Name(p.filling().Info().Name), p.radius, key(prefs.Sprint))
	case tool == game.TreeTool:
		return use + " on the ground grows a tree"
	case p.rideHint() != "":
		return p.rideHint()
	case p.usageHint() != "":
		return p.usageHint()
	case p.deck.Since(p.began) > hintTime:
		return ""
	case p.survival() && nextStep(p.journal.Guide) > 0: // they have played before, or have got the idea
		return ""
	case p.deck.HasTouch():
		return "Drag to look  ·  tap to " + either(p.tapDigs, "dig", "place") + "  ·  hold to dig"
	}
	walk := p.walkKeys()
	if p.survival() {
		return fmt.Sprintf("%s to walk  ·  hold %s on a tree for wood  ·  %s to craft", walk, dig, key(prefs.Inventory))
	}
	tools := either(p.mayFill(), "  ·  "+key(prefs.Tools)+" for tools", "")
	return fmt.Sprintf("%s to walk  ·  %s digs, %s places  ·  %s for blocks  ·  %s to fly%s",
		walk, dig, use, key(prefs.Inventory), key(prefs.Fly), tools)
}

func (p *play) walkKeys() string {
	key := p.deck.KeyFor
	return key(prefs.Forward) + " " + key(prefs.Left) + " " + key(prefs.Back) + " " + key(prefs.Right)
}

func (p *play) drawNames(f display.Frame) {
	u, self := p.ui, mgl64.Vec3(p.client.Self().Pos)
	for _, e := range f.Entities {
		height := either(e.Guise&protocol.Gliding != 0, 3.0, 2) // metres, to clear a wing or a head
		head := mgl64.Vec3(e.Pos).Add(mgl64.Vec3{0, height, 0})
		if x, y, ok := f.Project(head); ok && e.Kind == protocol.Player && head.Sub(self).Len() < nameMetres {
			u.Tag(x/u.Scale(), y/u.Scale()-ui.Body.Leading(), e.Name, middle)
		}
	}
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

// drawPlayers lists who is in the game, in up to four lists side by side.
func (p *play) drawPlayers() {
	const pitch, rows, width, mostLists = 24, 14, 170, 4
	u, online := p.ui, p.client.Online()
	heading := screen.Count(int64(len(online)), "player")
	if more := len(online) - rows*mostLists; more > 0 {
		online = append(online[:rows*mostLists-1], fmt.Sprintf("and %d more", more+1))
	}
	lists := max((len(online)+rows-1)/rows, 1)
	w := float32(lists)*width + 2*ui.Padding
	h := float32(min(len(online), rows)+1)*pitch + 2*ui.Padding
	r := u.Panel(ui.Rect{X: (u.Bounds().W - w) / 2, Y: 2 * screen.Margin, W: w, H: h})
	u.Text(r.CutTop(pitch, 0), heading, ui.Note.At(ui.Middle))
	for i, name := range online {
		style := middle
		if name == p.config.Name {
			style = style.In(ui.Gold)
		}
		line := ui.Rect{X: r.X + float32(i/rows)*width, Y: r.Y + float32(i%rows)*pitch, W: width, H: pitch}
		u.Text(line, name, style)
	}
}

// figureLines returns the figures that a key shows, for finding faults.
func (p *play) figureLines(f display.Frame) []string {
	stats, pos, minutes := p.client.Stats(), p.client.Self().Pos, int(p.timeOfDay()*24*60)
	lines := []string{
		fmt.Sprintf("%.2f, %.2f, %.2f   yaw %.0f  pitch %.0f   %02d:%02d",
			pos[0], pos[1], pos[2], p.yaw, p.pitch, minutes/60, minutes%60),
		fmt.Sprintf("frame %.1f ms (%.0f a second)", f.Time.Seconds()*1000, 1/f.Time.Seconds()),
		fmt.Sprintf("view %d m, detail %d: %d cells, %d quads drawn, %d cells to come",
			p.client.View().Metres, p.view.Detail, f.Cells, f.Quads, stats.PendingCells),
		fmt.Sprintf("path: %s; %.1f MB in, %s, %s", stats.Path, float64(stats.BytesIn)/1e6,
			words.Count(len(f.Entities), "entity"), words.Count(stats.Mismatches, "mismatch")),
	}
	lines = append(lines, machineLines(f.Machine, !p.deck.InPage())...)
	for tier, counts := range p.config.Runtime.Stats().Tiers {
		lines = append(lines, fmt.Sprintf("tier %d: %d queued, %d done, %d late, p99 %.1f ms late",
			tier, counts.Queued, counts.Done, counts.Late, counts.LatenessP99.Seconds()*1000))
	}
	if p.aim.block != terrain.Air {
		lines = append(lines, fmt.Sprintf("%v at %v", p.aim.block, p.aim.At))
	}
	return lines
}

// machineLines returns the figures of the graphics driver, and the sound's failure if there is one.
func machineLines(m display.Machine, countsErrors bool) []string {
	drawing := fmt.Sprintf("quality %s, render scale %.0f%%", m.Quality, 100*m.Scale)
	if countsErrors {
		drawing += fmt.Sprintf(", %d GL errors", m.GLErrors)
	}
	if m.GLErrors > 0 {
		drawing += ", the last " + m.LastGLError
	}
	lines := []string{"driver: " + m.Driver, drawing}
	if m.SoundErr != nil {
		lines = append(lines, "sound: "+names.Printable(m.SoundErr.Error()))
	}
	return lines
}
