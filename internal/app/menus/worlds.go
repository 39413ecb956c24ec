package menus

import (
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// worldList is the screen of the player's own worlds.
type worldList struct {
	*App
	// own is this screen, to tell whether it is still on top when work in the background ends.
	own    screen.Screen
	worlds []launch.World
	listed bool
	err    error
	scroll ui.Scroll
}

func (a *App) showWorlds() {
	l := &worldList{App: a}
	l.own = screen.Screen{Focus: "New world", Draw: l.draw}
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
	body, foot := l.Page("Your worlds", screen.Wide, 6*rowHeight)
	switch {
	case l.err != nil:
		l.Empty(body, screen.Sentence(l.err))
	case l.listed && len(l.worlds) == 0:
		l.Empty(body, "You have no worlds yet.")
	}
	u.List("worlds", body, &l.scroll, float32(len(l.worlds))*rowHeight, func(r ui.Rect) {
		for _, world := range l.worlds {
			row := r.CutTop(rowHeight-6, 6)
			remove, rename := row.CutRight(76, 4), row.CutRight(84, 4)
			if l.row(world.Dir, row, world.Name, describeWorld(world), "Play ►") {
				l.start(launch.Solo{World: world.Dir, Name: world.Name})
			}
			if u.NamedButton("Rename "+world.Dir, rename, "Rename", ui.Quiet) {
				l.showRename(world)
			}
			if u.NamedButton("Delete "+world.Dir, remove, "Delete", ui.Quiet) {
				l.confirmDelete(world)
			}
		}
	})
	if u.Button(foot.Part(1, 2), "New world", ui.Primary) {
		l.showNew()
	}
	l.Back(foot.Part(0, 2), "Back")
}

func (l *worldList) confirmDelete(world launch.World) {
	text := "“" + world.Name + "” and all that is built in it will be gone for good."
	l.Confirm("Delete this world?", text, "Delete", func() {
		l.change(func() error { return launch.DeleteWorld(world.Dir) })
	})
}

func describeWorld(w launch.World) string {
	if w.Problem != nil {
		return screen.Sentence(w.Problem)
	}
	return fmt.Sprintf("%s  ·  %s  ·  seed %s", screen.Capital(w.Mode), w.Played.Format(time.DateOnly+" 15:04"), w.Seed)
}

var (
	modes     = []string{"creative", "survival"}
	modeNotes = []string{
		"Every block and paint, flight, and nothing that can hurt you.",
		"Gather, craft and eat, and be indoors by nightfall.",
	}
	generators = []string{"hills", "flat"}
)

func (l *worldList) showNew() {
	u := l.UI
	name := ui.Field{Hint: "New world", Limit: launch.MaxName}
	seed := ui.Field{Hint: "Any number or words; empty for a surprise", Limit: 100}
	var mode, generator int
	l.Push(&screen.Screen{Focus: "name", Draw: func() {
		body, foot := l.Page("New world", screen.Narrow, 4*screen.LabelledHeight+14)
		create := u.Field("name", l.Labelled(&body, "Name"), &name)
		create = u.Field("seed", l.Labelled(&body, "Seed"), &seed) || create
		u.Choice(l.Labelled(&body, "Mode"), &mode, "Creative", "Survival")
		body.Y -= ui.Gap
		u.Text(body.CutTop(20, ui.Gap), modeNotes[mode], ui.Note.In(ui.Gold))
		u.Choice(l.Labelled(&body, "Land"), &generator, "Hills", "Flat")
		if u.Button(foot.Part(1, 2), "Create and play", ui.Primary) || create {
			l.Pop()
			l.create(launch.World{
				Name: name.String(), Seed: strings.TrimSpace(seed.String()),
				Mode: modes[mode], Generator: generators[generator],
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
