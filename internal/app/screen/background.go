package screen

// Background runs work on a goroutine. A later [Deck.Update] runs the function that it returns.
func (d *Deck) Background(work func() (then func())) {
	d.working++
	go func() { d.results <- work() }()
}

// takeResults finishes all the work that is ready, and waits for none.
func (d *Deck) takeResults() {
	for {
		select {
		case then := <-d.results:
			d.finish(then)
		default:
			return
		}
	}
}

func (d *Deck) finish(then func()) {
	d.working--
	then()
}

// savePrefs saves any change to the settings, one save at a time.
func (d *Deck) savePrefs() {
	if d.savingPrefs || d.Prefs == d.savedPrefs {
		return
	}
	before, after := d.savedPrefs, d.Prefs
	d.savingPrefs = true
	d.savedPrefs = after
	d.Background(func() func() {
		err := d.config.SavePrefs(before, after)
		return func() {
			d.savingPrefs = false
			d.Warn(err)
			d.savePrefs()
		}
	})
}
