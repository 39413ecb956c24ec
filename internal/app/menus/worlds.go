package menus

import (
	"context"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/thumbnail"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
)

// worldHeight is the pitch of the rows of worlds.
const worldHeight = 88

// shortButton is the width of a button that shares the foot of a list with something longer.
const shortButton = 160

// playedLayout is how a list writes when a world was last played.
const playedLayout = time.DateOnly + " 15:04"

// worldList is the screen of the player's own worlds.
type worldList struct {
	*App
	// own is this screen, to tell whether it is still on top when work in the background ends.
	own     screen.Screen
	worlds  []launch.World
	listed  bool
	err     error
	scroll  ui.Scroll
	gallery gallery
}

func (a *App) showWorlds() {
	life, end := context.WithCancel(a.Context())
	l := &worldList{App: a, gallery: gallery{app: a, life: life, pictures: map[string]worldPicture{}}}
	l.own = screen.Screen{Focus: "New world", Draw: l.draw, Leave: end, Dropped: a.openDropped}
	a.Push(&l.own)
	l.change(func() error { return nil })
}

// change does something to the worlds, and lists them again.
func (l *worldList) change(work func() error) {
	l.Background(func() func() {
		failure := work()
		worlds, err := launch.ListWorlds(l.config.Files.Worlds)
		return func() {
			l.Warn(failure)
			if !l.listed && len(worlds) > 0 && l.Top() == &l.own {
				l.UI.Focus(worlds[0].Dir)
			}
			l.worlds, l.err, l.listed = worlds, err, true
		}
	})
}

func (l *worldList) draw() {
	u := l.UI
	body, foot := l.Page("Your worlds", screen.Wide, 5*worldHeight)
	switch {
	case l.err != nil:
		l.Empty(body, screen.Sentence(l.err))
	case l.listed && len(l.worlds) == 0:
		l.Empty(body, "You have no worlds yet.")
	}
	u.List("worlds", body, &l.scroll, float32(len(l.worlds))*worldHeight, func(r ui.Rect) {
		for _, world := range l.worlds {
			l.drawWorld(r.CutTop(worldHeight-6, 6), world)
		}
	})
	back := foot.CutLeft(shortButton, ui.Gap)
	if u.Button(foot.CutRight(shortButton, ui.Gap), "New world", ui.Primary) {
		l.showNew()
	}
	if u.Button(foot, savesTitle, ui.Plain) {
		l.showSaves()
	}
	l.Back(back, "Back")
}

// drawWorld draws a world's row: a button that plays it, with its picture, and two small ones.
func (l *worldList) drawWorld(r ui.Rect, world launch.World) {
	const edge = 5
	u := l.UI
	side := r.CutRight(88, 4)
	if u.NamedButton(world.Dir, r, "", ui.Quiet) {
		l.start(launch.Solo{World: world.Dir, Name: world.Name})
	}
	if u.NamedButton("Rename "+world.Dir, side.CutTop(side.H/2-2, 4), "Rename", ui.Quiet) {
		l.showRename(world)
	}
	if u.NamedButton("Delete "+world.Dir, side, "Delete", ui.Quiet) {
		l.confirmDelete(world)
	}
	r = r.Inset(edge, edge)
	l.gallery.draw(r.CutLeft(r.H*thumbnail.Width/thumbnail.Height, 12), world.Dir)
	r.CutRight(7, 0)
	u.Text(r.CutRight(u.Measure("Play ►", ui.Note), ui.Gap), "Play ►", ui.Note)
	r.CutTop(3, 0)
	u.Text(r.CutTop(26, 0), world.Name, ui.Body)
	for _, line := range describeWorld(u, r.W, world) {
		u.Text(r.CutTop(ui.Note.Leading(), 0), line, ui.Note)
	}
}

func (l *worldList) confirmDelete(world launch.World) {
	text := "“" + world.Name + "” and all that is built in it will be gone for good."
	l.Confirm("Delete this world?", text, "Delete", func() {
		closed := l.idle
		l.change(func() error {
			<-closed // the player may have left this world a moment ago
			return l.gallery.deleteWorld(world.Dir)
		})
	})
}

// describeWorld returns the two lines under a world's name, for a width.
func describeWorld(u *ui.UI, width float32, w launch.World) [2]string {
	if w.Problem != nil {
		lines := u.Wrap(screen.Sentence(w.Problem), width, ui.Note)
		return [2]string{lines[0], strings.Join(lines[1:], " ")}
	}
	played := w.Played.Format(playedLayout)
	land := "seed " + w.Seed
	if w.Origin != "" {
		land = "from " + w.Origin
	}
	mode := words.Capital(w.Mode)
	if w.Mode == game.Survival.String() {
		mode += ", " + w.Difficulty.String()
	}
	return [2]string{mode + "  ·  " + played, land}
}

var (
	modes     = []string{"creative", "survival"}
	modeNotes = []string{
		"Every block and paint, flight, and nothing that can hurt you.",
		"Gather, craft, farm and fight, from bare hands to a glider.",
	}
	generators = []string{"hills", "flat"}
)

func (l *worldList) showNew() {
	u := l.UI
	name := ui.Field{Hint: "New world", Limit: launch.MaxName}
	seed := ui.Field{Hint: "Anything; empty for a surprise", Limit: 100}
	var mode, generator int
	difficulty := game.Normal
	l.Push(&screen.Screen{Focus: "name", Draw: func() {
		body, foot := l.Page("New world", screen.Wide, 4*screen.LabelledHeight+2*noteHeight-ui.Gap)
		line := body.CutTop(screen.LabelledHeight, 0)
		left, right := line.Part(0, 2), line.Part(1, 2)
		create := u.Field("name", l.Labelled(&left, "Name"), &name)
		create = u.Field("seed", l.Labelled(&right, "Seed"), &seed) || create
		u.Choice(l.Labelled(&body, "Land"), &generator, "Hills", "Flat")
		u.Choice(l.Labelled(&body, "Mode"), &mode, "Creative", "Survival")
		l.drawNote(&body, modeNotes[mode])
		if modes[mode] == game.Survival.String() {
			l.chooseDifficulty(&body, &difficulty)
		} else {
			l.Empty(body, "Only survival has a difficulty.")
		}
		if u.Button(foot.Part(1, 2), "Create and play", ui.Primary) || create {
			l.Pop()
			l.create(launch.World{
				Name: name.String(), Seed: strings.TrimSpace(seed.String()),
				Mode: modes[mode], Difficulty: difficulty, Generator: generators[generator],
			})
			return
		}
		l.Back(foot.Part(0, 2), "Cancel")
	}})
}

func (l *worldList) create(world launch.World) {
	l.Background(func() func() {
		made, err := launch.CreateWorld(l.config.Files.Worlds, world)
		return func() {
			delete(l.gallery.pictures, made.Dir) // a world that was deleted may have had the same folder
			l.change(func() error { return err })
			if err == nil && l.Top() == &l.own {
				l.start(launch.Solo{World: made.Dir, Name: made.Name})
			}
		}
	})
}

func (l *worldList) showRename(world launch.World) {
	name := ui.Field{Limit: launch.MaxName}
	name.Set(world.Name)
	name.SelectAll()
	l.Push(&screen.Screen{Focus: "name", Draw: func() {
		body, foot := l.Page("Rename world", screen.Narrow, screen.LabelledHeight)
		entered := l.UI.Field("name", l.Labelled(&body, "Name"), &name)
		text := strings.TrimSpace(name.String())
		clicked := l.UI.Button(foot.Part(1, 2), "Rename", screen.PrimaryIf(text != ""))
		if text != "" && (clicked || entered) {
			l.Pop()
			l.change(func() error { return launch.RenameWorld(world.Dir, text) })
			return
		}
		l.Back(foot.Part(0, 2), "Cancel")
	}})
}
