package hud

import (
	"sync/atomic"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/app/worldmap"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Config describes a game that has been joined.
type Config struct {
	Client *client.Client
	// Runtime is the one that the client runs on. Its counts are among the figures that a key shows.
	Runtime *runtime.Runtime
	Chat    *Chat
	// Name and View are those that the client joined with.
	Name string
	View terrain.View
	// Leave is called when the player chooses to leave. It must give the deck a screen, or quit.
	Leave func()
	// Watching says that the client spectates, and so has no name, no body and no hands.
	Watching bool
	// Share, if set, copies a link to what is in view.
	Share func()
	// Builds is the folder of the player's files of builds.
	Builds string
	// Maps, if set, is where the land that the player has seen is kept between games.
	Maps *chart.Shelf
	// Host is nil unless the world is the player's own.
	Host Host
	Shot
}

// Shot is the options that compose a picture.
type Shot struct {
	// Look, if set, replaces the direction that the player starts in.
	Look *protocol.Look
	// Time, if set, is drawn in place of the world's time of day.
	Time *protocol.Tick
	// Hidden starts with the interface hidden.
	Hidden bool
	// Unattended says that nobody is watching, so there are no hints.
	Unattended bool
}

// play is a game in progress. It is a [screen.Game].
type play struct {
	config Config
	deck   *screen.Deck
	ui     *ui.UI
	prefs  *prefs.Prefs
	client *client.Client
	chat   *Chat
	controls
	touches
	hands
	builder

	// state is the client's, as of this frame or event, and journal as of this frame.
	state    client.Game
	journal  protocol.Journal
	entities []client.Entity
	began    time.Time
	// catalogue is the one that the icons and the tools' blocks are from. A reload of the mods brings another.
	catalogue *game.Catalogue
	// view is the last one that the client was given.
	view    terrain.View
	vantage display.Vantage
	// hidden and figures are turned on and off by keys.
	hidden, figures bool
	notice          atomic.Pointer[notice]
	// signToEdit is set from when a sign's text has come until its screen opens.
	signToEdit atomic.Pointer[protocol.Sign]
	// paused is what the host was last asked for, and pausing is set until it has answered.
	paused, pausing bool

	// Each of these is set while its screen is open.
	inMenu, inChat, inChest, inDeath bool
	// covered is where the mods' sidebars and texts were last drawn. The labels of marks keep off them.
	covered []ui.Rect
	// The palette and the map open as they were left.
	palette  palette
	worldMap *worldmap.Map

	// chartFailure is set from when the keeper has failed to keep the map until the player is told.
	chartFailure atomic.Pointer[error]
	slumber      slumber
	tutor        tutor
	forms        formState
	respiteBegan time.Time
}

// Start closes a deck's screens, and makes a game the deck's.
func Start(deck *screen.Deck, config Config) {
	p := &play{
		config: config, deck: deck, ui: deck.UI, prefs: &deck.Prefs, client: config.Client, chat: config.Chat,
		hands: hands{radius: firstRadius},
		state: config.Client.Game(), began: deck.Now(), view: config.View, hidden: config.Hidden,
	}
	p.catalogue = p.state.Catalogue
	self := p.client.Self()
	if config.Look != nil {
		self.Look = *config.Look
	}
	p.yaw, p.pitch = self.Look.Yaw.Degrees(), self.Look.Pitch.Degrees()
	p.flying = self.Predicted.Stance&protocol.Flying != 0
	deck.Clear()
	deck.UI.Forget() // the last game's icons may have the same names
	deck.Game = p
	p.startCharting()
}

// Update implements [screen.Game].
func (p *play) Update() {
	p.state, p.journal = p.client.Game(), p.client.Journal()
	if p.state.Catalogue != p.catalogue {
		p.catalogue = p.state.Catalogue
		p.ui.Forget()
		p.with, p.old = "", ""
	}
	if view := p.deck.View(); view != p.view && !p.ui.Dragging() {
		p.view = view
		p.deck.Warn(p.client.SetView(view))
	}
	p.followState()
	p.followForm()
	p.followSign()
	p.followSleep()
	p.followGuide()
	p.tellChartFailure()
	p.keepPause()
	p.flying = p.flying && p.mayFly()
	p.digUnderRestingFinger()
	p.client.Face(p.look())
	p.client.Veer(p.steering())
	if !p.config.Watching {
		p.work()
		p.markTools()
	}
}

// followState opens and closes the screens that the server decides on: the death screen and a chest's.
func (p *play) followState() {
	switch dead := p.state.Health == 0; {
	case dead && !p.inDeath:
		p.deck.Clear()
		p.showDeath()
	case !dead && p.inDeath:
		p.deck.Clear()
	case p.state.ChestOpen && p.wantsChest && p.deck.Top() == nil && p.client.Form() == nil:
		p.showChest()
	case !p.state.ChestOpen && p.inChest && p.forms.open == nil && !p.inMenu:
		p.deck.Clear()
	}
}

// keepPause holds the player's own world still while the menu is open and nobody else is in the world.
func (p *play) keepPause() {
	want := p.inMenu && p.config.Host != nil && len(p.client.Online()) <= 1
	if p.pausing || want == p.paused {
		return
	}
	if want && p.client.Paused() { // a command paused it, so closing the menu must not resume it
		return
	}
	p.paused = want
	p.pausing = true
	p.deck.Background(func() func() {
		p.config.Host.Pause(want)
		return func() { p.pausing = false }
	})
}

func (p *play) survival() bool { return p.state.Mode == game.Survival }

// Client implements [screen.Game].
func (p *play) Client() *client.Client { return p.client }
