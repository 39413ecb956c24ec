package host

import (
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/world/sim"
)

// suspendPatience is how long a server that is stopping waits for its last records to be saved.
const suspendPatience = time.Second

// Halt has the players leave, saves what the world needs to go on from here, and closes the lane.
func (h *Host) Halt() {
	h.resender.Cancel()
	saved := make(chan struct{})
	started := !h.panicked() && h.Do(suspendWorld, func(tx *Tx) { tx.suspend(func(error) { close(saved) }) })
	if started {
		select {
		case <-saved:
		case <-h.config.Runtime.Failed():
		case <-time.After(suspendPatience):
		}
	}
	h.lane.Close()
	h.lane.Wait()
	h.stopWriting()
	// Those who are still here keep the place of the last beat, as a task may have panicked since.
	for _, p := range h.tx.players.byID {
		h.places.Keep(p.Account, p.place)
		h.tx.dismissAtStop(p)
	}
	h.tx.ground.cancelAll()
}

// suspend stops the beat, takes the players out of the world, and calls done once that is saved. The recording
// ends first, so its last hash is the one that the console would have given.
func (tx *Tx) suspend(done func(error)) {
	tx.beats.stopped = true
	tx.recording.end(tx.world)
	for _, p := range tx.players.byID {
		tx.dismissAtStop(p)
	}
	for _, id := range slices.Sorted(maps.Keys(tx.players.byID)) {
		tx.Leave(tx.players.byID[id].Session)
	}
	tx.apply(sim.Suspend{})
	tx.modding.whenIdle(tx, func() { tx.whenSaved(done) })
}

func (tx *Tx) dismissAtStop(p *Player) {
	rejoin := len(tx.standbys) > 0 || closed(tx.host.config.Store.Lost())
	p.Dismiss(ErrStopping.Error(), rejoin)
}

// Close ends the recording and saves, once the host has halted. It leaves the store open.
func (h *Host) Close() error {
	h.running.Wait()
	log := h.config.Log
	if err := h.tx.recording.close(); err != nil {
		log.Error("the recording may be incomplete", "event", "recording_failed", "error", err.Error())
	}
	defer h.cache.Close()
	// Records that were never confirmed are left out: each may rest on one that was not saved.
	if err := h.places.Save(); err != nil || h.panicked() {
		return err
	}
	if err := h.cache.FoldAll(); err != nil {
		log.Warn("the last edits are saved, and will be folded at the next start", "error", err.Error())
	}
	return nil
}

// panicked reports whether a task has, after which the simulation is not to be trusted.
func (h *Host) panicked() bool { return closed(h.config.Runtime.Failed()) }

func closed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
