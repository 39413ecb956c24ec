package desktop

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/ops/measure"
)

// LongestFlight bounds a flight, as the time of each of its frames is kept.
const LongestFlight = 10 * time.Minute

// Flight is a flight whose frames are timed, to show what loading terrain costs.
type Flight struct {
	Duration time.Duration
	// TakeOff sets the player flying.
	TakeOff func() error
}

// FlightReport is what a flight measured.
type FlightReport struct {
	Frames int `json:"flight_frames"`
	// Metres is how far it got. A hill in the way, or terrain that is late, makes that less.
	Metres float64 `json:"flight_metres"`
	// The times are from one frame to the next, in milliseconds.
	Median  float64 `json:"frame_median_ms"`
	P99     float64 `json:"frame_p99_ms"`
	Longest float64 `json:"frame_longest_ms"`
}

// flight is a flight that is under way. It counts from its first frame, so saving the screenshot is no part of it.
type flight struct {
	duration    time.Duration
	first, last time.Time
	from        mgl64.Vec3
	frames      []time.Duration
}

// record takes in a frame, and where the player is. It returns nil until the flight is over.
func (f *flight) record(now time.Time, at mgl64.Vec3) *FlightReport {
	if f.first.IsZero() {
		f.first, f.last, f.from = now, now, at
		return nil
	}
	f.frames = append(f.frames, now.Sub(f.last))
	f.last = now
	if now.Sub(f.first) < f.duration {
		return nil
	}
	return &FlightReport{
		Frames: len(f.frames), Metres: measure.Round(at.Sub(f.from).Len()),
		Median: measure.Percentile(f.frames, 0.5), P99: measure.Percentile(f.frames, 0.99),
		Longest: measure.Percentile(f.frames, 1),
	}
}
