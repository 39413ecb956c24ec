package screens

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"time"
)

// WantsPicture reports whether the player has asked for a screenshot that the window has not given.
func (a *App) WantsPicture() bool { return a.wantsPicture && !a.savingPicture }

// KeepPicture saves a screenshot among the player's own, and says where.
func (a *App) KeepPicture(picture image.Image) {
	a.wantsPicture, a.savingPicture = false, true
	path := filepath.Join(a.config.Files.Screenshots, time.Now().Format("2006-01-02_15.04.05.000")+".png")
	a.background(func() func() {
		err := os.MkdirAll(filepath.Dir(path), 0o750)
		if err == nil {
			err = SavePicture(path, picture)
		}
		return func() {
			a.savingPicture = false
			if err == nil {
				a.log.Info("saved a screenshot", "file", path)
				a.tell("Saved " + path)
			}
			a.warn(err)
		}
	})
}

// SavePicture writes a PNG file.
func SavePicture(path string, picture image.Image) error {
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(file, picture), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot save the screenshot: %w", err)
	}
	return nil
}
