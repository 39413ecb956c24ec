package bot

import (
	"encoding/json"
	"image/color"
	"testing"

	"terrace.example/terrace/protocol"
)

func TestBotReadsWhatModsShowAndPlay(t *testing.T) {
	red, at := color.RGBA{R: 255}, protocol.Vec{protocol.Metre}
	item := func(kind protocol.DisplayKind, text string) protocol.DisplayItem {
		return protocol.DisplayItem{
			DisplayKey: protocol.DisplayKey{Kind: kind, Name: "n"}, Text: text, Value: "3", Colour: red, At: at,
		}
	}
	got, err := json.Marshal([]any{
		displayOf([]protocol.DisplayItem{
			item(protocol.SidebarTitle, "Scores"), item(protocol.SidebarLine, "Red"), item(protocol.HotbarText, "Go"),
			item(protocol.WorldMark, "Hill"),
		}),
		soundEvents([]protocol.SoundCue{{Name: "horn", Volume: 1, Pitch: 2, Range: 5, At: at}}),
	})
	const want = `[{"sidebars":[{"title":"Scores","lines":[{"text":"Red","value":"3","colour":"#ff0000"}]}],` +
		`"texts":[{"place":"hotbar","text":"Go","colour":"#ff0000"}],` +
		`"marks":[{"name":"n","label":"Hill","pos":[1,0,0],"colour":"#ff0000"}]},` +
		`[{"type":"sound","sound":{"name":"horn","pos":[1,0,0],"volume":1,"pitch":2}}]]`
	if err != nil || string(got) != want {
		t.Errorf("got %s: %v", got, err)
	}
}
