package screens

import "terrace.example/terrace/protocol"

const (
	// ParticleMetres is how far away particles are seen.
	ParticleMetres = 64
	// At most maxWaiting of a mod's cues wait to be sent, each for at most patience. The rest are left out.
	maxWaiting = 1024
	patience   = protocol.TicksPerSecond
	// playersPerByte is how many players' distances can be measured for the allowance of one byte.
	playersPerByte = 4
)

// Cue is either a sound or some particles. If it has a place it goes to those near that, and otherwise it goes To.
type Cue struct {
	Mod       uint8
	To        protocol.EntityID
	Sound     *protocol.SoundCue
	Particles *protocol.ParticleCue
	since     protocol.Tick
}

// reach returns where a cue is and how far it carries, which is zero if it has no place.
func (c *Cue) reach() (protocol.Vec, protocol.Length) {
	if c.Sound != nil {
		return c.Sound.At, protocol.Length(c.Sound.Range) * protocol.Metre
	}
	return c.Particles.At, ParticleMetres * protocol.Metre
}

// cueQueues has a queue for each mod. They take turns, so that a noisy mod does not silence the others.
type cueQueues struct {
	byMod         [][]Cue
	next, waiting int
}

// Play has a cue sent at the end of the tick, or as soon after as there is room.
func (s *Set) Play(c Cue) {
	q := &s.cues
	for len(q.byMod) <= int(c.Mod) {
		q.byMod = append(q.byMod, nil)
	}
	if len(q.byMod[c.Mod]) < maxWaiting {
		c.since = s.tick
		q.byMod[c.Mod] = append(q.byMod[c.Mod], c)
		q.waiting++
	}
}

// take returns the next cue, of which there must be one.
func (q *cueQueues) take() Cue {
	for {
		q.next = (q.next + 1) % len(q.byMod)
		if queue := q.byMod[q.next]; len(queue) > 0 {
			q.byMod[q.next] = queue[1:]
			q.waiting--
			return queue[0]
		}
	}
}

// appendCues adds a message for each player who has any.
func (s *Set) appendCues(posts []Post, positionOf func(protocol.EntityID) protocol.Vec) []Post {
	if s.cues.waiting == 0 || s.cuesLeft <= 0 {
		return posts
	}
	places, messages := make([]protocol.Vec, len(s.players)), make([]*protocol.Cues, len(s.players))
	for i, p := range s.players {
		places[i] = positionOf(p.id)
	}
	for s.cues.waiting > 0 && s.cuesLeft > 0 {
		cue := s.cues.take()
		if s.tick > cue.since+patience {
			continue
		}
		for _, i := range s.reachedBy(&cue, places) {
			if messages[i] == nil {
				messages[i] = new(protocol.Cues)
				posts = append(posts, Post{s.players[i].id, messages[i]})
				s.cuesLeft -= postBytes
			}
			s.cuesLeft -= cue.addTo(messages[i])
		}
	}
	return posts
}

// reachedBy returns the players' places in their list.
func (s *Set) reachedBy(cue *Cue, places []protocol.Vec) (reached []int) {
	at, reach := cue.reach()
	if reach == 0 && cue.To != Everyone {
		if i, found := s.find(cue.To); found {
			reached = append(reached, i)
		}
		return reached
	}
	s.cuesLeft -= len(places) / playersPerByte
	for i := range places {
		if reach == 0 || isWithin(&places[i], &at, reach) {
			reached = append(reached, i)
		}
	}
	return reached
}

func isWithin(a, b *protocol.Vec, reach protocol.Length) bool {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return max(x, -x, y, -y, z, -z) <= reach && x*x+y*y+z*z <= reach*reach // the first test keeps the squares in range
}

// addTo adds a cue to a message, if that has room, and returns the bytes that it counts as.
func (c *Cue) addTo(m *protocol.Cues) int {
	switch {
	case c.Sound != nil && len(m.Sounds) < protocol.MaxCues:
		m.Sounds = append(m.Sounds, *c.Sound)
		return 2*rowBytes + len(c.Sound.Name)
	case c.Particles != nil && len(m.Particles) < protocol.MaxCues:
		m.Particles = append(m.Particles, *c.Particles)
		return 2*rowBytes + len(c.Particles.Block)
	}
	return 1
}
