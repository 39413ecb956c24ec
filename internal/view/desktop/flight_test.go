package desktop

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

func TestFlightReportsItsLongestFrames(t *testing.T) {
	hitches := map[int]time.Duration{20: 30 * time.Millisecond, 21: 40 * time.Millisecond, 90: 160 * time.Millisecond}
	f, now := flight{duration: 2200 * time.Millisecond}, time.Unix(1e9, 0)
	var report *FlightReport
	for frame := 0; report == nil; frame++ {
		now = now.Add(max(hitches[frame], 10*time.Millisecond))
		report = f.record(now, mgl64.Vec3{7, 100, float64(frame)})
	}
	if want := (FlightReport{Frames: 200, Metres: 200, Median: 10, P99: 30, Longest: 160}); *report != want {
		t.Errorf("got %+v, want %+v", *report, want)
	}
}
