package screen

// TakePicture asks the window for a screenshot.
func (d *Deck) TakePicture() { d.wantsPicture = true }

// WantsPicture implements [display.App]. Only one screenshot is saved at a time.
func (d *Deck) WantsPicture() bool { return d.wantsPicture && !d.savingPicture }

// KeepPicture implements [display.App]. It tells the player where the screenshot went.
func (d *Deck) KeepPicture(save func(path string) error) {
	d.wantsPicture, d.savingPicture = false, true
	d.Background(func() func() {
		path, err := d.config.PicturePath()
		if err == nil {
			err = save(path)
		}
		return func() {
			d.savingPicture = false
			if err != nil {
				d.Warn(err)
				return
			}
			d.config.Logger.Info("saved a screenshot", "file", path)
			d.Tell("Saved " + path)
		}
	})
}
