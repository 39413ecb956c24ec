package screens

import (
	"sync/atomic"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// play is a game in progress.
type play struct {
	*App
	controls
	hands
	plan     launch.Plan
	game     *launch.Game
	finished chan struct{} // to close once the game has
	client   *client.Client
	// state is the client's, as of this frame or event.
	state    client.Game
	entities []client.Entity
	chat     *chat
	began    time.Time

	shown                   terrain.View
	vantage                 Vantage
	hidden, figures, typing bool
	notice                  atomic.Pointer[toast]
	paused, pausing         bool
	mourning, stowed        *screen // the death screen and the chest's, while they show
	palette                 palette
	mapLevel                terrain.LOD
}

func newPlay(a *App, plan launch.Plan, g *launch.Game, talk *chat, finished chan struct{}) *play {
	p := &play{App: a, plan: plan, game: g, finished: finished, client: g.Client, chat: talk, began: time.Now(), shown: g.View, hidden: a.config.NoHUD, mapLevel: 2}
	self := p.client.Self()
	if a.config.Look != nil {
		self.Look = *a.config.Look
	}
	p.yaw, p.pitch, p.flying = self.Look.Yaw.Degrees(), self.Look.Pitch.Degrees(), self.Predicted.Stance&protocol.Flying != 0
	p.radius, p.state = firstRadius, p.client.Game()
	a.ui.Forget()
	// The flags that compose a picture are for the first game alone.
	a.config.Look, a.config.Launcher.Player.At = nil, nil
	return p
}

func (p *play) update() {
	if err := p.game.Err(); err != nil {
		p.leave()
		if p.game.Stopped() && p.config.First != nil {
			p.end() // by the stop command
		} else {
			p.fail("The game has ended", err, p.plan)
		}
		return
	}
	catalogue := p.state.Catalogue
	p.state = p.client.Game()
	if p.state.Catalogue != catalogue {
		p.ui.Forget()
	}
	if view := p.view(); view != p.shown && !p.ui.Dragging() {
		p.shown = view
		p.warn(p.client.SetView(view))
	}
	p.followState()
	p.keepPause()
	p.flying = p.flying && p.mayFly()
	p.client.Face(p.look())
	p.client.Veer(p.steering())
	p.work()
}

// followState shows and takes away the screens that the server decides on.
func (p *play) followState() {
	switch dead := p.state.Health == 0; {
	case dead && p.mourning == nil:
		p.popTo(0)
		p.showDeath()
	case !dead && p.mourning != nil:
		p.popTo(0)
	case p.state.ChestOpen && p.wantsChest && p.top() == nil:
		p.showChest()
	case !p.state.ChestOpen && p.stowed != nil:
		p.popTo(0)
	}
}

// keepPause holds the world still while the menu shows and nobody else is in it.
func (p *play) keepPause() {
	want := len(p.stack) > 0 && p.stack[0].pauses && p.game.Solo() && len(p.client.Online()) <= 1
	if p.pausing || want == p.paused || want && p.client.Paused() { // a pause by command is left alone
		return
	}
	p.paused, p.pausing = want, true
	p.background(func() func() {
		p.game.Pause(want)
		return func() { p.pausing = false }
	})
}

// noticeTime is how long a few words stay over the hotbar.
const noticeTime = 2500 * time.Millisecond

func (p *play) notify(text string) { p.notice.Store(&toast{text, ui.Body, time.Now().Add(noticeTime)}) }

// refused shows why the server would not do something, if so. Any goroutine may call it.
func (p *play) refused(err error) {
	if err != nil {
		p.notice.Store(&toast{spaced(sentence(err)), ui.Body.In(ui.Alarm), time.Now().Add(2 * noticeTime)})
	}
}

func (p *play) survival() bool { return p.state.Mode == game.Survival }

// Vantage is where the camera is.
type Vantage uint8

// The vantages, in the order that their key goes through them.
const (
	FirstPerson Vantage = iota
	FromBehind
	FromFront
	vantages
)

// Sight is how the world is to be drawn.
type Sight struct {
	Self client.Self
	// Name chooses the player's clothes.
	Name string
	// The angles are in degrees.
	Yaw, Pitch, FieldOfView float64
	ViewMetres              int
	TimeOfDay               float64
	Vantage                 Vantage
	// Bare leaves out the hand and the outline.
	Bare bool
	// If Outlined, Low and High are the corners of the aimed block.
	Outlined  bool
	Low, High [3]float64
}

// Client returns that of the game in progress, or nil.
func (a *App) Client() *client.Client {
	if a.play == nil {
		return nil
	}
	return a.play.client
}

// Sight returns that of the game in progress.
func (a *App) Sight() Sight {
	p := a.play
	return Sight{
		p.client.Self(), p.game.Name, p.yaw, p.pitch, float64(a.prefs.FieldOfView), p.shown.Metres, p.timeOfDay(), p.vantage, p.hidden,
		p.aim.block != terrain.Air && p.aim.creature == nil, p.aim.low, p.aim.high,
	}
}

func (p *play) timeOfDay() float64 {
	if p.config.Time != nil {
		return float64(*p.config.Time) / protocol.DayTicks
	}
	return p.client.TimeOfDay()
}
