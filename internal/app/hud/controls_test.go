package hud

import (
	"fmt"
	"math"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

func TestKeysSteerByTheWayTheHeadPoints(t *testing.T) {
	r := newRig(t, game.Creative)
	r.deck.MoveMouse(90/degreesPerPixel, 0) // east
	for _, c := range []struct {
		keys []ui.Key
		want protocol.Controls
	}{
		{[]ui.Key{"W"}, protocol.Toward(1, 0, 0)},
		{[]ui.Key{"A"}, protocol.Toward(0, -1, 0)},
		{[]ui.Key{"S", "D"}, protocol.Toward(-1, 1, 0)},
		{[]ui.Key{"W", "S", "Right Shift"}, protocol.Toward(0, 0, protocol.Sneak)},
		{[]ui.Key{ui.Space, "Left Ctrl"}, protocol.Toward(0, 0, protocol.Jump|protocol.Sprint)},
	} {
		r.Advance(time.Second)
		for _, key := range c.keys {
			r.Hold(key)
		}
		if got := r.steering(); got != c.want {
			t.Errorf("%v gives %+v, want %+v", c.keys, got, c.want)
		}
		for _, key := range c.keys {
			r.Release(key)
		}
	}
	r.Hold("W")
	r.Until("walked east", func() bool { return r.client.Self().Confirmed.Pos.Metres()[0] > 1 })
}

func TestOnlyAQuickSecondTapRunsOrFlies(t *testing.T) {
	r := newRig(t, game.Creative)
	for _, c := range []struct {
		key    ui.Key
		button protocol.Buttons
	}{{"W", protocol.Sprint}, {ui.Space, protocol.Fly}} {
		for _, gap := range []time.Duration{doubleTap, doubleTap - 1} {
			r.Advance(time.Minute)
			r.Press(c.key)
			r.Advance(gap)
			r.Hold(c.key)
			if on := r.steering().Buttons&c.button != 0; on != (gap < doubleTap) {
				t.Errorf("two taps of %s, %v apart, give %+v", c.key, gap, r.steering())
			}
			r.Release(c.key)
		}
	}
}

func TestHurriedJumpsDoNotFlyInSurvivalButTheKeyDoes(t *testing.T) {
	r := newRig(t, game.Survival)
	r.Press(ui.Space, ui.Space)
	r.wantShown("Flying", false)
	r.Press("F")
	r.wantShown("Flying", true)
	r.Press("F")
	r.wantShown("Walking", true)
	r.Advance(noticeTime + 1)
	r.wantShown("Walking", false)
}

func TestOpeningAScreenOrLosingFocusLetsGoOfEveryKey(t *testing.T) {
	r := newRig(t, game.Creative)
	for name, open := range map[string]func(){"chat": func() { r.Press("T") }, "losing focus": r.deck.Blur} {
		r.Hold("W")
		open()
		r.deck.MoveMouse(100, 100)
		r.Press(ui.Escape)
		if r.steering() != (protocol.Controls{}) || r.yaw != 0 || !r.deck.Captures() {
			t.Errorf("after %s the controls are %+v, and the yaw is %g", name, r.steering(), r.yaw)
		}
	}
}

func TestMouseHeedsItsSettingsAndStopsAtStraightUp(t *testing.T) {
	r := newRig(t, game.Creative)
	r.prefs.MouseSpeed, r.prefs.InvertMouse = 200, true
	r.deck.MoveMouse(135/degreesPerPixel, 1e6)
	if sight := r.deck.Sight(); math.Abs(sight.Yaw+90) > 1e-6 || sight.Pitch != 90 {
		t.Errorf("the yaw is %g and the pitch %g", sight.Yaw, sight.Pitch)
	}
}

func TestWheelAndDigitsChooseASlot(t *testing.T) {
	r := newRig(t, game.Creative)
	holding := func(slot game.Slot) {
		t.Helper()
		r.Until(fmt.Sprint("held slot ", slot), func() bool { return r.client.Game().Held == slot })
	}
	r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: 1})
	holding(game.HotbarSlots - 1)
	r.Press("3")
	holding(2)
	for range 5 { // as a touchpad turns
		r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: -0.25})
	}
	holding(3)
}

func TestKeysChangeWhatIsShown(t *testing.T) {
	r := newRig(t, game.Creative)
	r.wantShown("to walk", true)
	r.Press("F3")
	r.wantShown("view 64 m", true)
	r.Press("Equal")
	r.wantShown("view 128 m", true)
	r.Press("Minus", "Minus")
	r.wantShown("View distance: 64 m", true)
	r.Press("F1", "F5", "F2", "F11")
	if sight := r.deck.Sight(); r.Frame() != "" || !sight.Bare || sight.Vantage != display.FromBehind {
		t.Errorf("the sight is %+v, and the screen says: %s", sight, r.Frame())
	}
	if !r.deck.WantsPicture() || !r.deck.Settings().FullScreen {
		t.Error("the keys for the window did nothing")
	}
	r.Press("F1")
	r.Advance(hintTime + 1)
	r.wantShown("to walk", false)
}

func TestOtherPlayersAreNamedListedAndMapped(t *testing.T) {
	r := newRig(t, game.Creative)
	r.guest()
	r.Advance(time.Minute) // past the line of chat that tells of the guest
	r.Hold(ui.Tab)
	r.wantShown("2 players ada bob", true)
	r.Release(ui.Tab)
	r.wantShown("2 players", false)
	r.Press("M")
	r.Sees("bob North You are at 0, 0, 0")
	r.Press("M")
	r.wantShown("North", false)
}
