package screens

import (
	"fmt"
	"slices"
	"strconv"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
)

// settingPitch is from one row of the settings to the next.
const settingPitch = ui.Line + 4

// views is the stops of the view's slider, in metres.
var views = []int{64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384}

// settings is the screen that changes them. Each change takes effect at once.
type settings struct {
	*App
	tab     int
	scrolls [2]ui.Scroll
	name    *nameField
	// binding is the action that waits for its key, or prefs.Actions.
	binding prefs.Action
}

func (a *App) showSettings() {
	s := &settings{App: a, name: a.newNameField(), binding: prefs.Actions}
	a.push(&screen{draw: s.draw})
}

func (s *settings) draw() {
	const generalHeight = 9*settingPitch + labelledHeight
	u := s.ui
	s.takeBinding()
	body, foot := s.page("Settings", wide, ui.Line+12+generalHeight)
	u.Choice(body.CutTop(ui.Line, 12), &s.tab, "General", "Keys")
	if s.tab == 0 {
		u.List("general", body, &s.scrolls[0], generalHeight, s.drawGeneral)
	} else {
		u.List("keys", body, &s.scrolls[1], float32((prefs.Actions+1)/2)*settingPitch, s.drawKeys)
	}
	if u.Button(foot.Column(0, 2), [...]string{"Reset these", "Reset all keys"}[s.tab], ui.Plain) {
		s.reset()
	}
	if u.Button(foot.Column(1, 2), "Done", ui.Primary) || s.escaped() {
		s.pop()
	}
}

func (s *settings) reset() {
	usual := prefs.Default()
	if s.tab == 1 {
		s.confirm("Reset all keys?", "Every key goes back to how a new player has it.", "Reset", func() { s.prefs.Keys = usual.Keys })
		return
	}
	usual.Name, usual.Relay, usual.Keys = s.prefs.Name, s.prefs.Relay, s.prefs.Keys
	s.confirm("Reset these settings?", "They go back to how a new player has them. Your name and keys stay.", "Reset", func() { s.prefs = usual })
}

func (s *settings) drawGeneral(r ui.Rect) {
	u, p := s.ui, &s.prefs
	next := func() ui.Rect { return r.CutTop(ui.Line, settingPitch-ui.Line) }
	// A value between two stops, from the file or a flag, stays until its slider moves.
	slide := func(label, unit string, value *int, limits prefs.Range) {
		was := (*value - limits.Least) / limits.Step
		if step := u.Slider(next(), label, strconv.Itoa(*value)+unit, was, (limits.Most-limits.Least)/limits.Step); step != was {
			*value = limits.Least + step*limits.Step
		}
	}
	was, _ := slices.BinarySearch(views, p.View)
	if step := u.Slider(next(), "View distance", distance(p.View), was, len(views)-1); step != was {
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
	if s.play == nil {
		s.editName(new(r.Column(0, 2)), s.name)
		u.Paragraph(new(r.Column(1, 2).Inset(4, 21)), "In each world, your place and your things belong to your name.", ui.Note)
	} else {
		u.Text(next(), "You are "+s.play.game.Name+". Names are changed from the main menu.", ui.Note)
	}
}

func distance(metres int) string {
	if metres < 1000 {
		return fmt.Sprintf("%d m", metres)
	}
	return fmt.Sprintf("%.0f km", float64(metres)/1000)
}

func (s *settings) drawKeys(r ui.Rect) {
	const rows = (prefs.Actions + 1) / 2
	u := s.ui
	for action := range prefs.Actions {
		row := r.Column(int(action/rows), 2)
		row.Y, row.H = r.Y+float32(action%rows)*settingPitch, ui.Line
		if u.NamedButton(action.String(), row, "", ui.Quiet) {
			s.binding = action
		}
		row = row.Inset(5, 5)
		keycap, label, style := row.CutRight(128, ui.Gap), s.key(action), ui.Body
		u.Box(keycap, ui.Radius, ui.Well)
		if s.binding == action {
			label, style = "Press a key…", style.In(ui.Gold)
		} else if first, _ := s.prefs.Keys.Action(s.prefs.Keys[action]); first != action {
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
	e := s.ui.Take()
	if e.Kind != ui.Press || e.Repeat {
		return
	}
	if e.Key != ui.Escape || s.binding == prefs.Menu {
		if other, swapped := s.prefs.Keys.Bind(s.binding, e.Key); swapped {
			s.tell(fmt.Sprintf("That key was for “%s”, which is now on %s.", other, s.key(other)))
		}
	}
	s.binding = prefs.Actions
}
