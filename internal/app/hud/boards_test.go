package hud

import (
	"image"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"terrace.example/terrace/game"
)

func TestWhatModsShowIsOnTheScreenAndAmongTheMarks(t *testing.T) {
	const script = `local lines = {{text = "Red", value = 12}}
		for i = 2, 15 do lines[i] = "line " .. i end
		terrace.show_sidebar("*", {title = "Scores", lines = lines})
		for _, place in ipairs{"title", "subtitle", "top", "hotbar"} do
			terrace.show_text("*", place, "at " .. place)
		end
		terrace.show_mark("*", "hill", 0, 0, -8000, {label = "The hill"})`
	world := t.TempDir()
	check(t, os.CopyFS(world, fstest.MapFS{
		"mods/a/init.lua": {Data: []byte(script)},
		"mods/b/init.lua": {Data: []byte(`terrace.show_sidebar("*", {title = "Money"})`)},
	}))
	r := newRigIn(t, game.Creative, world)
	for _, text := range strings.Split("Scores,12,line 15,Money,at title,at subtitle,at top,at hotbar", ",") {
		r.Sees(text)
	}
	if all := r.allMarks(); len(all) != 1 || all[0].Name != "The hill" || all[0].Kind.Quiet {
		t.Errorf("the marks are %v", all)
	}
}

func TestMarksLabelKeepsOffASidebar(t *testing.T) {
	const script = `local lines = {}
		for i = 1, 15 do lines[i] = string.rep("wide ", 8) end
		terrace.show_mark("*", "hill", 0, 0, -8000, {label = "The hill"})
		terrace.add_command{name = "scores", run = function() terrace.show_sidebar("*", {lines = lines}) end}`
	r := newModdedRig(t, game.Creative, script)
	r.Size = image.Pt(900, 900) // which puts the place that everything is drawn at under the sidebar
	r.Sees("The hill")
	r.console("scores")
	r.Sees("wide")
	r.wantShown("The hill", false)
}
