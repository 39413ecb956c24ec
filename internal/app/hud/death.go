package hud

import (
	"fmt"
	"math"
	"strings"
	"time"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/terrain"
)

// deathPause is how long the death screen's buttons do nothing, so that the last clicks of a fight miss them.
const deathPause = 700 * time.Millisecond

var spawnMark = &markKind{emblem: "spawn mark", shape: inFigure, colour: ui.White}

// deathScreen says how the player died, where their things lie, and where they will come back.
type deathScreen struct {
	*play
	died time.Time
	land mapLand
}

func (p *play) showDeath() {
	d := &deathScreen{play: p, died: p.deck.Now(), land: mapLand{keeper: p.keeper}}
	p.flying = false
	p.inDeath = true
	p.deck.Push(&screen.Screen{Focus: "Respawn", Draw: d.draw, Leave: func() {
		p.inDeath = false
		d.land.close()
	}})
}

func (d *deathScreen) draw() {
	const wordsHeight, mostMap = 300, 220
	u, ready := d.ui, d.deck.Since(d.died) > deathPause
	u.Gradient(u.Bounds(), ui.RGB(0x500808).Faded(0.55), ui.RGB(0x200404).Faded(0.8))
	room := u.Bounds().Inset(screen.Margin, screen.Margin)
	tall := either(len(d.journal.Graves) > 0, min(room.H-wordsHeight, mostMap), 0)
	r := room.Centre(min(screen.Narrow, room.W), wordsHeight+tall)
	heading := ui.Style{Size: 48, Colour: ui.White, Bold: true, Align: ui.Middle, Shadow: true}
	u.Text(r.CutTop(56, 0), "You died", heading)
	d.deck.Centred(r.CutTop(44, ui.Gap), causeWords(d.state.Death), ui.Body)
	if tall > 0 {
		d.drawWayBack(r.CutTop(tall, 0).Centre(min(r.W, 420), tall))
	}
	d.deck.Centred(r.CutTop(80, ui.Gap), d.outlook(), ui.Body)
	r = r.Centre(300, r.H)
	if u.Button(r.CutTop(ui.Line, ui.Gap), "Respawn", screen.PrimaryIf(ready)) {
		d.client.Respawn(d.refused)
	}
	if u.Button(r.CutTop(ui.Line, 2), "Quit to the main menu", ui.Plain) && ready {
		d.config.Leave()
	}
	d.drawNotice(r.Y)
}

// causeWords turns the server's words for a death, which are made to follow a name, into a line of their own.
func causeWords(death string) string { return words.Capital(strings.TrimPrefix(death, "was ")) }

// home returns where the player will come back.
func (d *deathScreen) home() mark {
	if d.journal.HasBed {
		return mark{bedMark, "Your bed", middleOf(d.journal.Bed)}
	}
	return mark{spawnMark, "The spawn", middleOf(d.journal.Spawn)}
}

// outlook says where the player will come back, and where their things lie from there.
func (d *deathScreen) outlook() string {
	text := "You have no bed, so you will come back at the spawn."
	if d.journal.HasBed {
		text = "You will come back at your bed."
	}
	if len(d.journal.Graves) == 0 {
		return text
	}
	grave := d.journal.Graves[0]
	const form = "%s\nYour things lie %s.\nThey are marked at %s until you fetch them."
	return fmt.Sprintf(form, text, wayFrom(blockOf(d.home().pos), grave), coordinates(grave))
}

// wayFrom says where one place lies from another, as in "240 m north-east of there and 60 m down".
func wayFrom(from, to terrain.BlockPos) string {
	const near = 8
	step := middleOf(to).Sub(middleOf(from))
	rise := step[1]
	step[1] = 0
	climb := howFar(math.Abs(rise)) + either(rise < 0, " down", " up")
	switch level := math.Abs(rise) < 2*near; {
	case step.Len() < near && level:
		return "close by"
	case step.Len() < near:
		return climb + " from there"
	case level:
		return whichWay(step) + " of there"
	}
	return whichWay(step) + " of there and " + climb
}

// drawWayBack draws a little map that has both the player's things and where they will come back.
func (d *deathScreen) drawWayBack(r ui.Rect) {
	u, home, grave := d.ui, d.home(), d.allMarks()[0]
	v := &mapView{rect: r, middle: home.pos.Add(grave.pos).Mul(0.5), scale: float64(u.Scale())}
	for v.zoom < widestZoom && !r.Inset(50, 2*markEdge).Contains(v.pointOf(grave.pos)) {
		v.zoom++
	}
	u.Clip(r, func() {
		d.land.draw(u, v)
		drawDots(u, v, home.pos, grave.pos)
		drawMapMarks(&marker{ui: u, room: r}, v, []mark{grave, home}, home.pos)
	})
	u.Outline(r, 0, 1, ui.White.Faded(0.4))
}
