package hud

import (
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/app/worldmap"
	"terrace.example/terrace/internal/text/words"
)

// deathPause is how long the death screen's buttons do nothing, so that the last clicks of a fight miss them.
const deathPause = 700 * time.Millisecond

// deathScreen says how the player died, where their things lie, and where they will come back.
type deathScreen struct {
	*play
	died    time.Time
	wayBack *worldmap.Inset
}

func (p *play) showDeath() {
	d := &deathScreen{play: p, died: p.deck.Now(), wayBack: p.worldMap.NewInset()}
	p.flying = false
	p.inDeath = true
	p.deck.Push(&screen.Screen{Focus: "Respawn", Draw: d.draw, Leave: func() {
		p.inDeath = false
		d.wayBack.Close()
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
		d.wayBack.Draw(r.CutTop(tall, 0).Centre(min(r.W, 420), tall), d.home(), d.allMarks()[0])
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
func (d *deathScreen) home() marks.Mark {
	if d.journal.HasBed {
		return marks.Mark{Kind: marks.Bed, Name: "Your bed", Pos: marks.MiddleOf(d.journal.Bed)}
	}
	return marks.Mark{Kind: marks.Spawn, Name: "The spawn", Pos: marks.MiddleOf(d.journal.Spawn)}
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
	return fmt.Sprintf(form, text, marks.WayFrom(marks.BlockOf(d.home().Pos), grave), marks.Coordinates(grave))
}
