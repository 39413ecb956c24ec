package hud

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// restartHUD starts the interface again on the same client, with another configuration.
func (r *rig) restartHUD(change func(*Config)) {
	config := r.config
	change(&config)
	Start(r.deck, config)
	r.play = r.deck.Game.(*play)
}

func (r *rig) hasPins(want ...protocol.Place) {
	r.t.Helper()
	r.Until(fmt.Sprint("had the pins ", want), func() bool { return slices.Equal(r.journal.Pins, want) })
}

// pointAtMap puts the pointer some pixels from the middle of the map, where a pixel is at first a metre.
func (r *rig) pointAtMap(right, down float32) {
	x, y := r.Middle("map")
	r.deck.MovePointer(x+right, y+down)
}

func TestPinIsMadeRenamedAndRemovedByClicks(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Press("M")
	r.pointAtMap(100, -100)
	r.Press(ui.MouseLeft)
	r.wantShown("Pin this place Pin 1 141 m north-east, at 100, 0, -100", true)
	r.Write("Mine") // the map's key is in it
	r.Press("M", ui.Enter)
	mine := protocol.Place{Name: "Mine", At: terrain.BlockPos{X: 100, Z: -100}}
	r.hasPins(mine)

	r.Click("Pin here")
	r.Write("mine")
	r.Press(ui.Enter)
	r.wantShown("Another pin has that name.", true)
	r.Click("Cancel")

	r.pointAtMap(100, -110)
	r.Press(ui.MouseLeft)
	r.Write("Quarry")
	r.Click("Rename")
	r.hasPins(protocol.Place{Name: "Quarry", At: mine.At})
	r.Click("Places", "edit 0", "Remove")
	r.hasPins()
}

func TestMapIsDraggedAndZoomedAboutThePointerWithoutPinning(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Press("M")
	r.pointAtMap(0, 0)
	r.Hold(ui.MouseLeft)
	r.pointAtMap(-200, 0)
	r.Release(ui.MouseLeft)
	r.deck.Handle(ui.Event{Kind: ui.Wheel, Notches: -1})
	r.Press(ui.ArrowUp)
	r.Choose("Pin here")
	r.wantShown("at 400, 0, -120", true)
	r.Press(ui.Escape, ui.Home)
	r.Choose("Pin here")
	r.wantShown("Here, at 0, 0, 0", true)
}

func TestTwoFingersZoomTheMapAndOneTapPins(t *testing.T) {
	r := newRig(t, game.Creative)
	r.Press("M")
	r.wantShown("100 m", true)
	x, y := r.Middle("map")
	r.Finger(ui.Touch, 1, x-50, y)
	r.Finger(ui.Touch, 2, x+50, y)
	r.Finger(ui.Slide, 1, x-120, y)
	r.Finger(ui.Lift, 1, x-120, y)
	r.Finger(ui.Lift, 2, x+50, y)
	r.wantShown("50 m", true)
	r.wantShown("Pin this place", false)
	r.Tap("map")
	r.wantShown("Pin this place", true)
}

func TestWhatThePlayerFacesIsPinnedThoughTheLookPassesJustOverIt(t *testing.T) {
	r := newRig(t, game.Creative)
	tower := terrain.BlockPos{Y: 1, Z: -25}
	r.setBlock(tower, "stone")
	r.pitch = 2
	r.Press("M")
	r.Until("knew what was ahead", func() bool { return r.Has("Pin ahead") })
	r.Click("Pin ahead", "Pin")
	r.hasPins(protocol.Place{Name: "Pin 1", At: tower})
}

func TestFarPinHasAnArrowOnTheMapAndIsNamedOnTheHorizonOnlyWhileFaced(t *testing.T) {
	r := newRig(t, game.Creative)
	r.client.Pin("Tower", terrain.BlockPos{Z: -10_200}, nil)
	r.Sees("Tower  10.2 km")
	r.yaw = 12
	r.wantShown("Tower", false)
	r.Press("M")
	r.wantShown("Tower  10.2 km", true)
	r.Click("Places", "place 0", "Pin here")
	r.wantShown("at 0, 0, -10200", true)
}

func TestMapIsSavedOnLeavingButNotForAWatcherOrAScreenshot(t *testing.T) {
	r := newRig(t, game.Creative)
	dirs := [...]string{t.TempDir(), t.TempDir(), t.TempDir()}
	for i, dir := range dirs {
		r.restartHUD(func(c *Config) { c.Maps, c.Watching, c.Unattended = chart.InFolder(dir), i == 0, i == 1 })
		r.Press("M")
		r.pointAtMap(10, 0)
		r.Sees("10, -1, 0")
	}
	r.deck.Close()
	for i, dir := range dirs {
		if saved, _ := os.ReadDir(dir); (len(saved) == 1) != (i == 2) {
			t.Errorf("game %d saved %v", i, saved)
		}
	}
}
