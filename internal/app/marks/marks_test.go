package marks

import (
	"testing"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

func TestLabelGoesUnderItsMarkRatherThanBeyondAnother(t *testing.T) {
	u := ui.New(nil)
	upper, lower := ui.Rect{X: 200, Y: 178, W: 22, H: 22}, ui.Rect{X: 200, Y: 200, W: 22, H: 22}
	k := &Marker{UI: u, Room: u.Bounds(), Taken: []ui.Rect{upper, lower}}
	u.Pass(ui.Event{}, func() { k.Label("Your bed", lower, ui.White) })
	if label := k.Taken[2]; label.Y < lower.Bottom() {
		t.Errorf("the label of %v is at %v", lower, label)
	}
}

func TestOnlyThePinThatIsMostNearlyAheadIsNamed(t *testing.T) {
	all := []Mark{
		{Bed, "Your bed", [3]float64{50, 0, -1000}},
		{Pin, "Castle", [3]float64{0, 0, -8000}},
		{Pin, "Here", [3]float64{0, 0, -2}},
	}
	for yaw, want := range map[float64]int{0: 1, 3: 0, 20: -1} {
		if got := facedMark(all, [3]float64{}, yaw); got != want {
			t.Errorf("at a yaw of %v, mark %d is named; want %d", yaw, got, want)
		}
	}
}

func TestWayToAGraveSaysWhatMatters(t *testing.T) {
	for to, want := range map[terrain.BlockPos]string{
		{X: 2, Y: 3}:             "close by",
		{Z: 1, Y: -200}:          "200 m down from there",
		{X: -2500, Y: 5}:         "2.5 km west of there",
		{X: -30, Y: 90, Z: -40}:  "50 m north-west of there and 90 m up",
		{X: -900, Z: 2 * 15_000}: "30 km south of there",
	} {
		if got := WayFrom(terrain.BlockPos{}, to); got != want {
			t.Errorf("%v is %q; want %q", to, got, want)
		}
	}
}
