package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
)

// How long a server that is stopping waits, counted from the halt: for its last records to be saved, and for
// the recording and folding, which no confirmed edit depends on.
const suspendPatience, closePatience = time.Second, 1100 * time.Millisecond

// Halt has the players leave, saves what the world needs to go on from here, and closes the lane.
func (h *Host) Halt() {
	h.halted = time.Now()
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
	for _, p := range h.tx.players.all {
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
	for _, p := range tx.players.all {
		tx.dismissAtStop(p)
	}
	for _, p := range slices.Clone(tx.players.all) {
		tx.Leave(p.Session)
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
	ctx, cancel := context.WithDeadline(context.Background(), h.halted.Add(closePatience))
	defer cancel()
	log := h.config.Log
	// Records that were never confirmed are left out: each may rest on one that was not saved.
	err := h.places.Save()
	if err != nil {
		err = fmt.Errorf("every confirmed edit is saved, but not where players last were: %w", err)
	}
	if err := h.tx.recording.close(ctx); err != nil {
		log.Error("the recording may be incomplete", "event", "recording_failed", "error", err.Error())
	}
	if err != nil || h.panicked() {
		h.cache.Close()
		return err
	}
	const later = "the last edits are saved, and will be folded at the next start"
	if err := h.cache.FoldAndClose(ctx); errors.Is(err, cells.ErrClosed) {
		log.Info(later, "event", "folding_left")
	} else if err != nil {
		log.Warn(later, "error", err.Error())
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
