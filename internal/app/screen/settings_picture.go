package screen

import (
	"fmt"
	"slices"
	"strconv"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/terrain"
)

// LeastView is the shortest view that a player can choose, in metres.
const LeastView = 64

// views is the stops of the view's slider, in metres.
var views = func() (stops []int) {
	for metres := LeastView; metres < terrain.MaxView; metres *= 2 {
		stops = append(stops, metres)
	}
	return append(stops, terrain.MaxView)
}()

// frameLimits is the stops of the frame limit's slider: the rates that monitors have.
var frameLimits = []int{30, 60, 75, 90, 120, 144, 165, 240, 360, prefs.FrameLimits.Most}

// drawPicture draws the tab of the settings that trade the picture against speed.
func (s *settings) drawPicture(r ui.Rect) {
	u, p := s.UI, &s.Prefs
	s.slide(nextRow(&r), "View distance", ViewDistance(p.View), &p.View, views)
	quality := slices.Index(prefs.Qualities, p.Quality)
	quality = u.Slider(nextRow(&r), "Quality", words.Capital(p.Quality), quality, len(prefs.Qualities)-1)
	p.Quality = prefs.Qualities[quality]
	s.slideOrAuto(nextRow(&r), "Detail of far terrain", "", &p.Detail, stopsOf(prefs.Details))
	s.slideOrAuto(nextRow(&r), "Render scale", "%", &p.RenderScale, stopsOf(prefs.RenderScales))
	s.slideIn(nextRow(&r), "Brightness", "%", &p.Brightness, prefs.Brightnesses)
	s.slideOrAuto(nextRow(&r), "Frame limit", "", &p.FrameLimit, frameLimits)
	if !s.InPage() {
		u.Switch(nextRow(&r), "Vsync", &p.VSync)
	}
	preset := s.Window.Preset()
	const note = "Here, Auto is %s quality and detail %d, at a render scale that aims for 20 frames a second."
	u.Paragraph(new(r.Inset(4, 4)), fmt.Sprintf(note, preset.Quality, preset.Detail), ui.Note)
}

// slideOrAuto draws a slider whose first stop leaves the number for the game to choose.
func (s *settings) slideOrAuto(r ui.Rect, label, unit string, value *int, stops []int) {
	shown := strconv.Itoa(*value) + unit
	if *value == prefs.Auto {
		shown = "Auto"
	}
	s.slide(r, label, shown, value, append([]int{prefs.Auto}, stops...))
}
