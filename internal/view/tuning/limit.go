package tuning

import (
	"time"

	"terrace.example/terrace/internal/view/display"
)

const (
	// mostFrames is the most frames in a second, whatever the settings.
	mostFrames = 500
	// usualRefresh is the least refresh rate that is believed. Some monitors report none.
	usualRefresh = 60
)

// LeastFrame returns the least time from the start of one frame to the next, on a monitor with a refresh rate.
//
// With vsync on and no limit set, the limit is a quarter above the refresh rate. So it never delays a frame where
// vsync works, and it stands in where the driver ignores vsync.
func LeastFrame(settings display.Settings, refreshHz int) time.Duration {
	limit := mostFrames
	switch {
	case settings.FrameLimit > 0:
		limit = settings.FrameLimit
	case settings.VSync:
		limit = max(refreshHz, usualRefresh) * 5 / 4
	}
	return time.Second / time.Duration(min(limit, mostFrames))
}
