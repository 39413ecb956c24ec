package mods

import (
	"strings"
	"testing"
)

func TestMistakesInShowingAndPlayingAreNamed(t *testing.T) {
	for script, want := range map[string]string{
		`terrace.show_text("*", "titel", "x")`:                             `did you mean "title"`,
		`terrace.show_text("*", "top", "x", {seconds = 0/0})`:              "seconds must be a number",
		`terrace.show_sidebar("*", {lines = {true}})`:                      "a line must be a string",
		`terrace.show_sidebar("*", {lines = {{value = {}}}})`:              "value must be a string or a number",
		`terrace.show_sidebar("*", {lines = {("x"):rep(16):byte(1, 16)}})`: "at most 15",
		`for i = 1, 65 do terrace.show_mark("*", i, 0, 0, 0) end`:          "at most 64 marks",
		`for i = 1, 1025 do terrace.hide_sidebar("*") end`:                 "at most 1024 sidebars",
		`terrace.play_sound("*", "chimes")`:                                `did you mean "chime"`,
		`terrace.play_sound("*", "chime", {range = 5})`:                    "use play_sound_at",
		`terrace.play_sound_at(0, 0, 0, "chime", {pitch = 3})`:             "pitch must be a number from 0.5 to 2",
		`terrace.show_particles(0, 0, 0, {block = "stoen"})`:               "stone",
		`terrace.show_particles(0, 0, 0, {count = 257})`:                   "count must be a number from 1 to 256",
		`terrace.add_sound{name = "a"}`:                                    "a sound needs a file",
		`terrace.add_sound{name = "A", file = "init.lua"}`:                 "a sound's name",
		`terrace.add_sound{name = "a", file = "init.lua"}`:                 "mods/m/init.lua: it is not a WAV file",
	} {
		r := start(t, script)
		r.has(r.Statuses()[0].Fault, want)
	}
}

func TestMarksThatAreMovedOrHiddenLeaveRoom(t *testing.T) {
	r := start(t, `for i = 1, 64 do terrace.show_mark("*", i, 0, 0, 0) end
		terrace.add_command{name = "swap", run = function()
			terrace.show_mark("*", 1, 5, 5, 5)
			terrace.show_mark("ada", "own", 0, 0, 0)
			terrace.hide_mark("*", 2)
			terrace.show_mark("*", "new", 0, 0, 0)
			local fits = pcall(terrace.show_mark, "*", 2, 0, 0, 0)
			return tostring(terrace.show_mark("nobody", 1, 0, 0, 0)) .. tostring(fits)
		end}`)
	r.Show(r.done[0].Display)
	r.has(r.command("ada", "swap"), "falsefalse")
}

func TestLongTextIsCutBetweenCharacters(t *testing.T) {
	r := start(t, `terrace.show_text("*", "top", ("я"):rep(1000))`)
	if got := r.done[0].Display[0].change.Items[0].Text; got != strings.Repeat("я", maxScreenText) {
		t.Errorf("got %q", got)
	}
}
