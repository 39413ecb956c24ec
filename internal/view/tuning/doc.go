// Package tuning fits the picture to the machine: a preset for each graphics driver, a render scale that holds the
// frame rate, and a limit to that rate. It knows no window and no clock, so any back end can use it.
//
//	preset := tuning.PresetFor(driverName)
//	var scaler tuning.Scaler
//	for {
//		draw(preset.Quality, scaler.Scale())
//		scaler.Record(busy, sinceLastFrame)
//	}
package tuning
