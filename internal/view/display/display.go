// Package display is what a window and the interface in it know of each other, so that neither imports the other.
//
// A window fills [Window], and calls an [App] from one thread:
//
//	for !app.Done() {
//		app.Handle(event) // for each
//		app.Update()
//		drawWorld(app.Client(), app.Sight())
//		drawCanvas(app.Draw(frame))
//	}
package display

import (
	"image"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/ghost"
	"terrace.example/terrace/internal/view/typeset"
	"terrace.example/terrace/terrain"
)

// App is what a window shows. None of its methods waits for a disk or a socket.
type App interface {
	// Handle acts on an event at once.
	Handle(e ui.Event)
	// MovePointer puts the pointer on a pixel.
	MovePointer(x, y float32)
	// MoveMouse takes how far the mouse has moved.
	MoveMouse(right, down float64)
	// Blur says that the window has lost the keyboard.
	Blur()
	// Update is called once a frame, after the events and before any drawing.
	Update()

	// Captures reports whether the mouse turns the player's head. Otherwise it moves a pointer.
	Captures() bool
	Settings() Settings
	// Client returns the client of the game in progress, or nil if there is no game.
	Client() *client.Client
	// Sight says how to draw the world. Call it only during a game.
	Sight() Sight
	// Draw lays the interface out. The canvas is good until the next call of any method.
	Draw(f Frame) *ui.Canvas

	// WantsPicture reports whether the player has asked for a screenshot.
	WantsPicture() bool
	// KeepPicture takes a function that writes the screenshot to a file, and may call it on any goroutine.
	KeepPicture(save func(path string) error)
	// Done reports whether the player has quit.
	Done() bool
}

// Window is what an app asks of the window that shows it.
type Window interface {
	ui.Clipboard
	// Expect announces a game that has been joined, before [App.Client] returns it. Any goroutine may call it.
	Expect(c *client.Client)
	// KeyLabel returns what is printed on a key, in the player's layout.
	KeyLabel(key ui.Key) string
	// HasKey reports whether this system has a key or a button. The window must be open.
	HasKey(key ui.Key) bool
	// Preset returns what suits the graphics driver. Until the window is open, that is the least of each.
	Preset() Preset
	// Photograph draws the game from a sight, with no interface, and returns the picture. It takes longer than a
	// frame does. It returns nil if the window has no fair picture to give. [App.Draw] must not call it.
	Photograph(from Sight) image.Image
	// Eye returns where the player looks from.
	Eye(self client.Self) [3]float64
	// Swing swings the player's arm.
	Swing()
	Sound(sound Sound)
}

// Sound is a sound that the interface makes.
type Sound uint8

// The sounds.
const (
	Click Sound = iota
	Crafted
	Chime
)

// Settings is those of the player's settings that the window applies.
type Settings struct {
	// Volume is from 0 to 1.
	Volume            float64
	VSync, FullScreen bool
	Quality           Quality
	// Brightness is from 0 to 1.
	Brightness float64
	// Scale is the share of the width and the height that the world is drawn at, and FrameLimit is the most frames
	// in a second. Zero leaves either to the window.
	Scale      float64
	FrameLimit int
}

// Preset is the settings that suit a kind of graphics hardware.
type Preset struct {
	Quality Quality
	Detail  int
}

// Quality is how much work goes into the picture.
type Quality uint8

// The qualities.
const (
	Low Quality = iota
	Medium
	High
)

func (q Quality) String() string { return [...]string{"low", "medium", "high"}[q] }

// Vantage is where the camera is.
type Vantage uint8

// The vantages, in the order that their key goes through them.
const (
	FirstPerson Vantage = iota
	FromBehind
	FromFront
	vantages
)

// Next returns the vantage that follows this one.
func (v Vantage) Next() Vantage { return (v + 1) % vantages }

// Sight is how the world is to be drawn.
type Sight struct {
	Self client.Self
	// Name is the player's, and chooses their clothes.
	Name string
	// The angles are in degrees.
	Yaw, Pitch, FieldOfView float64
	ViewMetres              int
	TimeOfDay               float64
	Vantage                 Vantage
	// Bare leaves out the hand and the outline.
	Bare bool
	// Still stops the waves and the wind, so that a picture comes out the same every time.
	Still bool
	// If Outlined is set, Aimed is the block that the player aims at.
	Outlined bool
	Aimed    terrain.BlockPos
	Marks    Marks
	// Drawn is how far the player has drawn their bow, from 0 to 1.
	Drawn float64
	// Guarding is set while they hold their shield up, and Spying while they look through a spyglass. FieldOfView is
	// then already narrow, and the interface draws the spyglass's rim.
	Guarding, Spying bool
	// Setter lays out the text of signs.
	Setter *typeset.Setter
}

// Marks is what a builder's tool shows in the world. Bare leaves it out.
type Marks struct {
	Boxes []MarkedBox
	// Ghost, unless it is nil, is drawn with its lowest corner at Corner. A Faint one is seen through.
	Ghost  *ghost.Ghost
	Corner terrain.BlockPos
	Faint  bool
}

// MarkedBox is a box whose edges show, even through the ground.
type MarkedBox struct {
	Box    terrain.Box
	Colour [3]float32
	// Tint is how opaque its faces are, from 0 to 1.
	Tint float32
}

// Frame describes the picture that the interface is drawn over.
type Frame struct {
	// Width and Height are in pixels.
	Width, Height int
	// Density is the pixels in a point of a small, fine screen such as a phone's, or zero.
	Density float32
	// Time is how long frames are taking.
	Time    time.Duration
	Machine Machine
	// Terrain is set once any terrain is on screen. Cells and Quads are how much of it was drawn.
	Terrain      bool
	Cells, Quads int
	// Entities is the entities that were drawn.
	Entities []client.Entity
	// Project returns the pixel at which a place is drawn, if it is in front of the camera.
	Project func(place [3]float64) (x, y float32, ok bool)
}

// Machine is how the graphics and the sound are faring.
type Machine struct {
	// Driver is the graphics driver's name for itself.
	Driver string
	// Quality and Scale are those that the frame was drawn at.
	Quality Quality
	Scale   float64
	// GLErrors counts the errors that the driver has reported, and LastGLError names the latest.
	GLErrors    int
	LastGLError string
	// SoundErr is why there is no sound, or nil.
	SoundErr error
}
