// Package dom turns what happens in a web page into what an app understands. It makes no call of a browser, so its
// tests run anywhere.
//
//	var input dom.Input
//	event, err := dom.Parse(message)
//	input.Deliver(event, app)
package dom

import "encoding/json"

// Kind is what an event reports. The scripts in internal/net/web/page send them.
type Kind string

// The kinds that are for the app.
const (
	KeyDown    Kind = "keyDown"
	KeyUp      Kind = "keyUp"
	ButtonDown Kind = "buttonDown"
	ButtonUp   Kind = "buttonUp"
	// Point is where the pointer is, and Turn is how far a captured mouse has moved.
	Point Kind = "point"
	Turn  Kind = "turn"
	Wheel Kind = "wheel"
	Touch Kind = "touch"
	Slide Kind = "slide"
	Lift  Kind = "lift"
	// Compose is a change to the text of an input method or an on-screen keyboard, from Before to Text.
	Compose Kind = "compose"
	Paste   Kind = "paste"
	// Layout says what the key at Code writes.
	Layout Kind = "layout"
	// Blur is the loss of the keyboard or of the captured mouse.
	Blur Kind = "blur"
	// Windowed says that the browser has left full screen, or refused it.
	Windowed Kind = "windowed"
)

// The kinds that are for the window and the page.
const (
	// Resize gives the canvas's pixels, as X and Y, and its Density. It has none while the tab is hidden.
	Resize Kind = "resize"
	// Touching says, by On, whether the player is using a touch screen.
	Touching Kind = "touching"
	// Stored says that another tab has put Text in the storage, under Key.
	Stored Kind = "stored"
	// Unsaved says that the storage had no room for what was saved under Key.
	Unsaved Kind = "unsaved"
	// Picked has the file that the player chose, as Data. If it was too large, On is set instead.
	Picked Kind = "picked"
)

// Event is something that happened in the page.
type Event struct {
	Kind Kind `json:"kind"`
	// Code and Key are a KeyboardEvent's: where the key is, and what it means.
	Code   string `json:"code"`
	Key    string `json:"key"`
	Repeat bool   `json:"repeat"`
	// Writes is set if the press types its Key.
	Writes bool `json:"writes"`
	// Control is Ctrl or Command.
	Shift   bool `json:"shift"`
	Control bool `json:"control"`
	// Button is a MouseEvent's, and Finger tells apart those on the screen.
	Button int `json:"button"`
	Finger int `json:"finger"`
	// X and Y are a pixel of the canvas, or a distance.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Density is the canvas's pixels in one of the page's points.
	Density float32 `json:"density"`
	// Unit is a WheelEvent's deltaMode.
	Unit   int    `json:"unit"`
	Before string `json:"before"`
	Text   string `json:"text"`
	On     bool   `json:"on"`
	Data   []byte `json:"data"`
}

// Parse reads an event from its JSON.
func Parse(message string) (e Event, err error) {
	err = json.Unmarshal([]byte(message), &e)
	return e, err
}
