package party

import (
	"crypto/ed25519"
	"maps"
	"net/netip"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/names"
)

// report is what a peer tells the party of itself. One that has been sent is never changed.
type report struct {
	ID ID `json:"id"`
	// Serial goes up with each report, and Timings whenever Trips changes.
	Serial  uint64 `json:"serial"`
	Timings uint64 `json:"timings"`
	Player  string `json:"player"`
	Peer
	// Addresses is where it has reached its neighbours, for the others to try.
	Addresses map[ID]netip.AddrPort `json:"addresses,omitempty"`

	// Holder is who had the world when this peer last played.
	Holder   string `json:"holder,omitempty"`
	NewWorld bool   `json:"new_world,omitempty"`
	Expect   int    `json:"expect,omitempty"`

	// Vote is the digest of the view that it accepts.
	Vote string `json:"vote,omitempty"`
	// Elected is set from when it knows that it hosts, and Key, its server's, once that runs.
	Elected bool              `json:"elected,omitempty"`
	Key     ed25519.PublicKey `json:"key,omitempty"`
	Left    bool              `json:"left,omitempty"`
}

type heardReport struct {
	report
	at time.Time
}

const (
	// A peer sends its report this often even if nothing has changed, and one that is not sent again is
	// forgotten.
	repeatEvery, forgetAfter = 2 * time.Second, 30 * time.Second
	// maxReports leaves room for peers that have just left.
	maxReports = 4 * maxPeers
	// maxTrip is in milliseconds, and longer than a link may be silent.
	maxTrip = 60_000
)

// sound reports whether a stranger's report is safe to keep, add up and show.
func (r *report) sound() bool {
	for _, trip := range r.Trips {
		if trip < 1 || trip > maxTrip {
			return false
		}
	}
	named := func(name string) bool {
		checked, _ := names.Check(name)
		return checked == name
	}
	bounded := len(r.Trips) <= maxLinks && len(r.Addresses) <= maxLinks
	return r.Player != "" && named(r.Player) && named(r.Holder) && bounded
}

// publish changes this peer's report, and sends it.
func (p *Party) publish(change func(self *report)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.self)
	p.self.Serial++
	for l := range p.links { // on each, as it shows that the link is alive
		transport.SendJSON(l.stream, message{Report: &p.self})
	}
}

// publishLinks has the report say what the links are now.
func (p *Party) publishLinks() {
	p.publish(func(self *report) {
		trips := map[ID]int{}
		self.Addresses = map[ID]netip.AddrPort{}
		for l := range p.links {
			if best := p.bestLink(l.peer); best != nil {
				trips[l.peer] = best.trip
			}
			via := transport.Origin(l.stream.RemoteAddr())
			if l.dial != nil && via.Broker == transport.Direct && via.Origin.Addr().Zone() == "" {
				self.Addresses[l.peer] = via.Origin
			}
		}
		if !maps.Equal(trips, self.Trips) {
			self.Trips = trips
			self.Timings++
		}
	})
}

// hear keeps a report that is news, and passes it to the neighbours that its peer has no link to.
func (p *Party) hear(r *report, from *link) {
	p.mu.Lock()
	old, known := p.reports[r.ID]
	news := r.ID != p.id && r.sound() && (known && r.Serial > old.Serial || !known && len(p.reports) < maxReports)
	if news {
		p.reports[r.ID] = heardReport{*r, time.Now()}
		for l := range p.links {
			if _, linked := r.Trips[l.peer]; !linked && l.peer != from.peer && l.peer != r.ID {
				transport.SendJSON(l.stream, message{Report: r})
			}
		}
	}
	p.mu.Unlock()
	if !news || r.Left {
		return
	}
	// Only a neighbour on this very machine can mean this machine's loopback.
	via := transport.Origin(from.stream.RemoteAddr())
	local := r.ID == from.peer && via.Broker == transport.Direct && via.Origin.Addr().IsLoopback()
	for id, at := range r.Addresses {
		if ip := at.Addr(); ip.Zone() == "" && (ip.IsGlobalUnicast() || ip.IsLoopback() && local) {
			p.seek(target{address: at.String(), peer: id, rest: hearsayRest})
		}
	}
}

// present returns the reports of the peers that this one can reach, its own among them. The mutex
// must be held.
func (p *Party) present() map[ID]report {
	maps.DeleteFunc(p.reports, func(_ ID, r heardReport) bool { return time.Since(r.at) > forgetAfter })
	all := map[ID]report{p.id: p.self}
	for id, r := range p.reports {
		if !r.Left {
			all[id] = r.report
		}
	}
	ways := viewOf(all).waysTo(p.id)
	maps.DeleteFunc(all, func(id ID, _ report) bool { return ways[id] == way{} })
	return all
}

func viewOf(reports map[ID]report) View {
	view := View{}
	for id, r := range reports {
		view[id] = r.Peer
	}
	return view
}
