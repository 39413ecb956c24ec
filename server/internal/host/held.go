package host

const (
	// maxHeld is more than a full server's players may send in a few seconds. Any more do not wait, and the mods
	// that have retired refuse them.
	maxHeld = 1 << 16
	// releasedAtOnce is how many one task runs, so that input passes between.
	releasedAtOnce = 16
)

// held is the deeds, chat and mods' commands that wait, in order, while there are no mods to hear them.
type held struct {
	// on is set until the last has run, and releasing once they may.
	on, releasing bool
	queue         []func(*Tx)
}

// afterReload calls run now, or else once the mods that are being reloaded are ready.
func (tx *Tx) afterReload(run func(*Tx)) {
	if h := &tx.modding.held; h.on && len(h.queue) < maxHeld {
		h.queue = append(h.queue, run)
	} else {
		run(tx)
	}
}

func (h *held) begin() { h.on, h.releasing = true, false }

// release runs some of those that wait, and has the rest follow.
func (h *held) release(tx *Tx) {
	if !h.releasing {
		return // the next reload has begun
	}
	some := h.queue[:min(len(h.queue), releasedAtOnce)]
	h.queue = h.queue[len(some):]
	for _, run := range some {
		run(tx)
	}
	if len(h.queue) == 0 {
		*h = held{}
		return
	}
	tx.host.Do(changeMods, h.release)
}
