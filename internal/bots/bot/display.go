package bot

import (
	"fmt"
	"image/color"

	"terrace.example/terrace/protocol"
)

// Display is what mods show the bot's player.
type Display struct {
	Sidebars []Sidebar    `json:"sidebars,omitempty" jsonschema:"The lists that mods show at the side of the screen."`
	Texts    []ScreenText `json:"texts,omitempty"    jsonschema:"The other text that mods show."`
	Marks    []Mark       `json:"marks,omitempty"    jsonschema:"The places that mods have marked, at any distance."`
}

// Sidebar is one mod's.
type Sidebar struct {
	Title string        `json:"title"`
	Lines []SidebarLine `json:"lines"`
}

// SidebarLine is one of a sidebar's.
type SidebarLine struct {
	Text   string `json:"text"`
	Value  string `json:"value,omitempty"`
	Colour string `json:"colour"`
}

// ScreenText is a mod's text in one place on the screen.
type ScreenText struct {
	Place  string `json:"place" jsonschema:"title, subtitle, top or hotbar."`
	Text   string `json:"text"`
	Colour string `json:"colour"`
}

// Mark is a place that a mod has marked.
type Mark struct {
	Name   string     `json:"name"`
	Label  string     `json:"label"`
	Pos    [3]float64 `json:"pos"`
	Colour string     `json:"colour"`
}

var textPlaces = map[protocol.DisplayKind]string{
	protocol.TitleText: "title", protocol.SubtitleText: "subtitle",
	protocol.TopText: "top", protocol.HotbarText: "hotbar",
}

func hexColour(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func displayOf(items []protocol.DisplayItem) (d Display) {
	for _, item := range items {
		switch colour := hexColour(item.Colour); item.Kind {
		case protocol.SidebarTitle:
			d.Sidebars = append(d.Sidebars, Sidebar{item.Text, []SidebarLine{}})
		case protocol.SidebarLine:
			if last := len(d.Sidebars) - 1; last >= 0 {
				d.Sidebars[last].Lines = append(d.Sidebars[last].Lines, SidebarLine{item.Text, item.Value, colour})
			}
		case protocol.WorldMark:
			d.Marks = append(d.Marks, Mark{item.Name, item.Text, item.At.Metres(), colour})
		default:
			d.Texts = append(d.Texts, ScreenText{textPlaces[item.Kind], item.Text, colour})
		}
	}
	return d
}

// HeardSound is one that a mod has played.
type HeardSound struct {
	Name   string      `json:"name"`
	Pos    *[3]float64 `json:"pos,omitempty" jsonschema:"Where it was played, if at a place."`
	Volume float32     `json:"volume"`
	Pitch  float32     `json:"pitch"`
}

func soundEvents(cues []protocol.SoundCue) (events []Event) {
	for _, cue := range cues {
		heard := &HeardSound{Name: cue.Name, Volume: cue.Volume, Pitch: cue.Pitch}
		if cue.Range > 0 {
			heard.Pos = new(cue.At.Metres())
		}
		events = append(events, Event{Type: "sound", Sound: heard})
	}
	return events
}
