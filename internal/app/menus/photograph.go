package menus

import (
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/thumbnail"
)

// A world's picture looks no farther down or up than this, in degrees, so that it shows the horizon.
const lowestPitch, highestPitch = -20, 10

// photograph takes the picture of the player's own world as they leave it, so that play never waits for one. It
// returns the work of saving it, which is for the background.
func (a *App) photograph() (save func()) {
	solo, own := a.playing.plan.(launch.Solo)
	if !own || a.config.Unattended {
		return func() {}
	}
	sight := a.Sight()
	sight.Bare = true
	sight.Pitch = min(max(sight.Pitch, lowestPitch), highestPitch)
	view := a.Window.Photograph(sight)
	if view == nil {
		return func() {}
	}
	saved := make(chan struct{})
	a.pictureSaved = saved
	return func() {
		defer close(saved)
		if err := thumbnail.Save(solo.World, view); err != nil {
			a.log.Warn(err.Error())
		}
	}
}
