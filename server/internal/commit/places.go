package commit

import (
	"maps"
	"sync"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// Place is where a player is or was: a [store.Place] in the protocol's units.
type Place struct {
	Pos    protocol.Vec
	Look   protocol.Look
	Flying bool
	// Address is where they play from.
	Address string
}

func placeOf(p store.Place) Place {
	return Place{
		Pos:     protocol.Vec{protocol.Length(p.Pos[0]), protocol.Length(p.Pos[1]), protocol.Length(p.Pos[2])},
		Look:    protocol.Look{Yaw: protocol.Angle(p.Yaw), Pitch: protocol.Angle(p.Pitch)},
		Flying:  p.Flying,
		Address: p.Address,
	}
}

func (p Place) stored() store.Place {
	return store.Place{
		Pos:     [3]int64{int64(p.Pos[0]), int64(p.Pos[1]), int64(p.Pos[2])},
		Yaw:     int16(p.Look.Yaw),
		Pitch:   int16(p.Look.Pitch),
		Flying:  p.Flying,
		Seen:    time.Now().UnixMilli(),
		Address: p.Address,
	}
}

// Places holds players' places and the time of day until they are saved. Any goroutine may use it.
type Places struct {
	store store.Store
	due   chan struct{}
	retry *time.Timer

	mu      sync.Mutex
	unsaved map[string]store.Place // by account
	dayTick store.Tick
}

// NewPlaces returns the places of a world, with none unsaved.
func NewPlaces(world store.Store) *Places {
	p := &Places{
		store:   world,
		due:     make(chan struct{}, 1),
		unsaved: map[string]store.Place{},
		dayTick: world.Info().DayTick,
	}
	p.retry = time.AfterFunc(saveRetry, p.remind)
	p.retry.Stop()
	return p
}

// Keep notes where an account's player is, and has the [Writer] save that soon.
func (p *Places) Keep(account string, place Place) {
	p.mu.Lock()
	p.unsaved[account] = place.stored()
	p.mu.Unlock()
	p.remind()
}

func (p *Places) remind() {
	select {
	case p.due <- struct{}{}:
	default:
	}
}

// KeepTime notes the time of day, which is saved with the next places.
func (p *Places) KeepTime(dayTick protocol.Tick) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dayTick = store.Tick(dayTick % protocol.DayTicks)
}

// Last returns where a player last was, or nil for one who has never been here. It blocks.
func (p *Places) Last(name string) (*Place, error) {
	// The unsaved place is read first: if it is saved meanwhile, the store has it.
	p.mu.Lock()
	unsaved, ok := p.unsaved[names.Account(name)]
	p.mu.Unlock()
	if ok {
		return new(placeOf(unsaved)), nil
	}
	saved, err := p.store.Place(name)
	if err != nil || saved == nil {
		return nil, err
	}
	return new(placeOf(*saved)), nil
}

// saveRetry is the pause before places that could not be saved are tried again.
const saveRetry = 5 * time.Second

// Save writes what is unsaved. It blocks.
func (p *Places) Save() error {
	p.mu.Lock()
	saving, dayTick := maps.Clone(p.unsaved), p.dayTick
	p.mu.Unlock()
	if err := p.store.SaveState(saving, dayTick); err != nil {
		p.retry.Reset(saveRetry)
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// A place that has changed meanwhile is still unsaved.
	maps.DeleteFunc(p.unsaved, func(account string, place store.Place) bool { return saving[account] == place })
	return nil
}
