package screen

import (
	"fmt"
	"slices"
	"strconv"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
)

// settingPitch is from one row of the settings to the next.
const settingPitch = ui.Line + 4

// LeastView is the shortest view that a player can choose, in metres.
const LeastView = 64

// views is the stops of the view's slider, in metres.
var views = []int{LeastView, 128, 256, 512, 1024, 2048, 4096, 8192, 16384}

// The tabs of the settings.
const (
	generalTab = iota
	keysTab
)

// settings is the screen that changes the settings. Each change takes effect at once.
type settings struct {
	*Deck
	tab      int
	scrolls  [2]ui.Scroll
	drawName func(ui.Rect)
	// binding is the action that waits for its key, or prefs.Actions.
	binding prefs.Action
}

// ShowSettings opens the settings. The caller draws the last row, which is for the player's name.
func (d *Deck) ShowSettings(drawName func(ui.Rect)) {
	s := &settings{Deck: d, drawName: drawName, binding: prefs.Actions}
	d.Push(&Screen{Draw: s.draw})
}

func (s *settings) draw() {
	const generalHeight = 9*settingPitch + LabelledHeight
	u := s.UI
	s.takeBinding()
	body, foot := s.Page("Settings", Wide, ui.Line+12+generalHeight)
	u.Choice(body.CutTop(ui.Line, 12), &s.tab, "General", "Keys")
	resetLabel := "Reset these"
	if s.tab == generalTab {
		u.List("general", body, &s.scrolls[generalTab], generalHeight, s.drawGeneral)
	} else {
		resetLabel = "Reset all keys"
		u.List("keys", body, &s.scrolls[keysTab], float32((prefs.Actions+1)/2)*settingPitch, s.drawKeys)
	}
	if u.Button(foot.Part(0, 2), resetLabel, ui.Plain) {
		s.reset()
	}
	if u.Button(foot.Part(1, 2), "Done", ui.Primary) || s.Escaped() {
		s.Pop()
	}
}

func (s *settings) reset() {
	usual := prefs.Default()
	if s.tab == keysTab {
		const text = "Every key goes back to how a new player has it."
		s.Confirm("Reset all keys?", text, "Reset", func() { s.Prefs.Keys = usual.Keys })
		return
	}
	const text = "They go back to how a new player has them. Your name and keys stay."
	usual.Name, usual.Relay, usual.Keys = s.Prefs.Name, s.Prefs.Relay, s.Prefs.Keys
	s.Confirm("Reset these settings?", text, "Reset", func() { s.Prefs = usual })
}

func (s *settings) drawGeneral(r ui.Rect) {
	u, p := s.UI, &s.Prefs
	next := func() ui.Rect { return r.CutTop(ui.Line, settingPitch-ui.Line) }
	// A value between two stops, from the file or a flag, stays until its slider moves.
	slide := func(label, unit string, value *int, limits prefs.Range) {
		was := (*value - limits.Least) / limits.Step
		last := (limits.Most - limits.Least) / limits.Step
		step := u.Slider(next(), label, strconv.Itoa(*value)+unit, was, last)
		if step != was {
			*value = limits.Least + step*limits.Step
		}
	}
	was, _ := slices.BinarySearch(views, p.View)
	step := u.Slider(next(), "View distance", Distance(p.View), was, len(views)-1)
	if step != was {
		p.View = views[step]
	}
	slide("Detail of far terrain", "", &p.Detail, prefs.Details)
	slide("Field of view", "°", &p.FieldOfView, prefs.FieldsOfView)
	slide("Interface scale", "%", &p.Scale, prefs.Scales)
	slide("Volume", "%", &p.Volume, prefs.Volumes)
	slide("Mouse speed", "%", &p.MouseSpeed, prefs.MouseSpeeds)
	u.Switch(next(), "Invert the mouse", &p.InvertMouse)
	u.Switch(next(), "Vsync", &p.VSync)
	u.Switch(next(), "Full screen", &p.FullScreen)
	r.CutTop(4, 0)
	s.drawName(r)
}

func (s *settings) drawKeys(r ui.Rect) {
	const rows = (prefs.Actions + 1) / 2
	u := s.UI
	for action := range prefs.Actions {
		row := r.Part(int(action/rows), 2)
		row.Y, row.H = r.Y+float32(action%rows)*settingPitch, ui.Line
		if u.NamedButton(action.String(), row, "", ui.Quiet) {
			s.binding = action
		}
		row = row.Inset(5, 5)
		keycap, label, style := row.CutRight(128, ui.Gap), s.KeyFor(action), ui.Body
		u.Box(keycap, ui.Radius, ui.Well)
		if s.binding == action {
			label, style = "Press a key…", style.In(ui.Gold)
		} else if first, _ := s.Prefs.Keys.Action(s.Prefs.Keys[action]); first != action { // another has its key
			style = style.In(ui.Alarm)
		}
		u.Text(row.Inset(7, 0), action.String(), ui.Body)
		u.Text(keycap, label, style.At(ui.Middle))
	}
}

// takeBinding gives the next key or button to the action that waits for one. Esc gives up, unless
// it is for the menu.
func (s *settings) takeBinding() {
	if s.binding == prefs.Actions {
		return
	}
	e := s.UI.Take()
	if e.Kind != ui.Press || e.Repeat {
		return
	}
	if e.Key != ui.Escape || s.binding == prefs.Menu {
		other, swapped := s.Prefs.Keys.Bind(s.binding, e.Key)
		if swapped {
			s.Tell(fmt.Sprintf("That key was for “%s”, which is now on %s.", other, s.KeyFor(other)))
		}
	}
	s.binding = prefs.Actions
}
