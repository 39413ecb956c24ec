package host

import "terrace.example/terrace/protocol"

// VisitSeconds is how long a request to visit someone stands.
const VisitSeconds = 60

// visit is a player's latest request to be taken to another.
type visit struct {
	to    *Session
	until protocol.Tick // a beat
	// refused keeps them from asking again until it would have lapsed.
	refused bool
}

// AskToVisit notes that a player wants to be taken to another, in the place of any earlier request. It reports
// false if they have asked that player within [VisitSeconds].
func (tx *Tx) AskToVisit(p, to *Player) bool {
	if p.visit.to == to.Session && tx.beats.count < p.visit.until {
		return false
	}
	p.visit = visit{to: to.Session, until: tx.beats.count + VisitSeconds*protocol.TicksPerSecond}
	return true
}

// Visitors returns those who wait for a player's answer.
func (tx *Tx) Visitors(to *Player) (waiting []*Player) {
	for _, p := range tx.players.all {
		if p.visit.to == to.Session && tx.beats.count < p.visit.until && !p.visit.refused {
			waiting = append(waiting, p)
		}
	}
	return waiting
}

// AnswerVisit ends a player's request.
func (*Tx) AnswerVisit(p *Player, accepted bool) {
	if accepted {
		p.visit = visit{}
	} else {
		p.visit.refused = true
	}
}
