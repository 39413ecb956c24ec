package worldmap

import (
	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/terrain"
)

// Config is what a map needs of its game.
type Config struct {
	Deck   *screen.Deck
	Client *client.Client
	Keeper *chart.Keeper
	// Watching says that the client spectates, and so can pin nothing.
	Watching bool
	// Marks has the most pressing first. Entities is those that are drawn in the world.
	Marks    func() []marks.Mark
	Entities func() []client.Entity
	// Refused takes the server's answer to a request, on any goroutine. DrawNotice draws a refusal, ending at y.
	Refused    func(error)
	DrawNotice func(y float32)
}

// Map is one game's.
type Map struct {
	Config
	// zoom is the one that it was last closed at.
	zoom int
}

// New returns a map that is not open.
func New(config Config) *Map { return &Map{Config: config, zoom: firstZoom} }

// Show opens the map for a player who faces along a yaw. FindFaced is called in the background, and returns the land
// that they are looking at, or nil.
func (m *Map) Show(yaw float64, findFaced func() *terrain.BlockPos) {
	s := &mapScreen{Map: m, ui: m.Deck.UI, view: view{zoom: m.zoom}, land: land{keeper: m.Keeper}, yaw: yaw}
	m.Deck.Push(&screen.Screen{Draw: s.draw, Touched: s.pinch, Leave: func() {
		m.zoom = s.view.zoom
		s.land.close()
	}})
	if m.Watching {
		return
	}
	m.Deck.Background(func() func() {
		faced := findFaced()
		return func() { s.faced = faced }
	})
}
