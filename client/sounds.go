package client

import (
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// A client asks for one piece of sound at a time, so the control stream never holds more. It asks at most once in
	// soundPause, and again after soundPatience without an answer.
	soundPause    = 100 * time.Millisecond
	soundPatience = 2 * time.Second
	// When the sounds that have been fetched pass either bound, they are forgotten.
	maxSoundBytes = 32 << 20
	maxSounds     = 4096
)

// sounds is the mods' sounds that have been asked for. The client's mu guards it.
type sounds struct {
	byID  map[protocol.SoundID]*fetchedSound
	bytes int
	// The latest request was made at askedAt, and the next may be made at nextAsk.
	askedAt, nextAsk runtime.Time
}

type fetchedSound struct {
	samples []byte
	whole   bool
}

func (s *sounds) receive(m *protocol.SoundData) {
	sound := s.byID[m.ID]
	if sound == nil || sound.whole || int(m.From) != len(sound.samples) {
		return
	}
	s.nextAsk = s.askedAt.Add(soundPause)
	if m.Length == 0 { // a reload has taken it away, and another may bring it back
		return
	}
	sound.samples = append(sound.samples, m.Samples...)
	sound.whole = len(sound.samples) >= int(min(m.Length, protocol.MaxSoundSamples))
	s.bytes += len(m.Samples)
}

// SoundSamples returns a mod's sound, as [protocol.SoundRate] describes it, or nil if it has not all arrived. It then
// asks for the next piece, so call it often until it has. The samples must not be changed.
func (c *Client) SoundSamples(id protocol.SoundID) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, now := &c.sounds, c.rt.Now()
	if sound := s.byID[id]; sound != nil && sound.whole {
		return sound.samples
	}
	if now < s.nextAsk || c.unreachable() != nil {
		return nil
	}
	if s.byID == nil || s.bytes > maxSoundBytes || len(s.byID) > maxSounds {
		s.byID, s.bytes = map[protocol.SoundID]*fetchedSound{}, 0
	}
	if s.byID[id] == nil {
		s.byID[id] = new(fetchedSound)
	}
	s.askedAt, s.nextAsk = now, now.Add(soundPatience)
	c.send(c.link, c.link.control, &protocol.WantSound{ID: id, From: uint32(len(s.byID[id].samples))})
	return nil
}
