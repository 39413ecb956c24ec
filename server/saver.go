package server

import (
	"maps"
	"sync"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
)

// saver is the goroutine that writes for the lane: edits at once, and places now and then.
type saver struct {
	batches chan []store.Record
	due     chan struct{}
	failing bool // the goroutine owns it

	mu      sync.Mutex
	places  map[string]spot // by account, until they are saved
	dayTick protocol.Tick
}

func (s *Server) startSaving(dayTick protocol.Tick) {
	v := &s.saver
	v.batches, v.due, v.places, v.dayTick = make(chan []store.Record, 1), make(chan struct{}, 1), map[string]spot{}, dayTick
	s.joined.Go(func() {
		for {
			select {
			case batch := <-v.batches:
				err := s.commit(batch)
				if !s.onLane("confirm edits", tierInput, func() { s.committed(protocol.Revision(batch[len(batch)-1].Revision), err) }) {
					return
				}
				_ = s.atlas.CatchUp() // the folder reports its own failures
			case <-v.due:
				// An outage is told of once.
				if err := s.saveState(); v.failing != (err != nil) {
					v.failing = err != nil
					if v.failing {
						s.log.Warn("players' places could not be saved", "error", err.Error())
					}
				}
			case <-s.stopping.Done():
				return
			}
		}
	})
}

func (v *saver) keep(account string, place spot) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.places[account] = place
}

func (v *saver) keepTime(dayTick protocol.Tick) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.dayTick = dayTick % protocol.DayTicks
}

func (v *saver) unsaved(account string) *spot {
	v.mu.Lock()
	defer v.mu.Unlock()
	if place, ok := v.places[account]; ok {
		return &place
	}
	return nil
}

func (v *saver) soon() {
	select {
	case v.due <- struct{}{}:
	default:
	}
}

func (s *Server) saveState() error {
	v := &s.saver
	v.mu.Lock()
	places, dayTick := maps.Clone(v.places), v.dayTick
	v.mu.Unlock()
	if err := s.store.SaveState(storedPlaces(places), store.Tick(dayTick)); err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.places, func(account string, place spot) bool { return places[account] == place })
	return nil
}
