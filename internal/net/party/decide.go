package party

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	// steadyTime is how long a view must hold before a peer votes for it: time enough to hear of
	// everyone who is already there.
	steadyTime = 3 * time.Second
	// lookEvery is how often the reports are looked at.
	lookEvery = 100 * time.Millisecond
	// graceTime is how long the host may be out of reach: enough for a relay to restart.
	graceTime = 10 * time.Second
)

// verdict is what the reports of those present call for.
type verdict struct {
	// host is whoever has been elected already.
	host ID
	// Failing that, waiting says who must come first; holder is set if they hold the world.
	waiting string
	holder  bool
	// Failing that, winner is who hosts once all have voted for digest.
	winner ID
	digest string
	agreed bool
}

func judge(present map[ID]report) (v verdict) {
	ids := slices.Sorted(maps.Keys(present))
	var holds, fresh bool
	var holder string
	var expect int
	sum := sha256.New()
	for _, id := range ids {
		r := present[id]
		if r.Elected {
			return verdict{host: id}
		}
		holds = holds || r.Holds
		fresh = fresh || r.NewWorld
		expect = max(expect, r.Expect)
		if r.Holder != "" {
			holder = r.Holder
		}
		// Timings only goes up, so if the same view comes back, an old vote does not count for it.
		_, _ = fmt.Fprintf(sum, "%q %d\n", id, r.Timings)
	}
	if expect == 0 && !holds {
		expect = 2
	}
	switch {
	case holder != "" && !holds && !fresh:
		return verdict{waiting: "waiting for " + holder + ", who holds the party's world", holder: true}
	case len(ids) < expect:
		return verdict{waiting: fmt.Sprintf("waiting for others to join the party: %d of %d here", len(ids), expect)}
	}
	v = verdict{winner: elect(viewOf(present)), digest: fmt.Sprintf("%x", sum.Sum(nil)[:16])}
	v.agreed = !slices.ContainsFunc(ids, func(id ID) bool { return present[id].Vote != v.digest })
	return v
}

// decide finds the host, and then watches it.
func (p *Party) decide() {
	var digest string
	var since, repeated time.Time
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-p.life.Done():
			return
		}
		if time.Since(repeated) >= repeatEvery {
			p.publish(func(*report) {})
			repeated = time.Now()
		}
		if p.host.ID != "" {
			since = p.watch(since)
			continue
		}
		p.mu.Lock()
		present := p.present()
		p.mu.Unlock()
		v := judge(present)
		if v.digest != digest {
			digest, since = v.digest, time.Now()
		}
		p.act(v, present, time.Since(since) >= steadyTime)
		if p.host.ID != "" {
			since = time.Now()
		}
	}
}

func (p *Party) act(v verdict, present map[ID]report, steady bool) {
	switch host := present[v.host]; {
	case len(host.Key) > 0:
		p.follow(host, present)
	case v.host != "":
		p.say(host.Player+" is opening the world", false)
	case v.waiting != "":
		p.say(v.waiting, v.holder)
	case v.agreed && v.winner == p.id:
		p.lead(present)
	case steady && present[p.id].Vote != v.digest:
		p.publish(func(self *report) { self.Vote = v.digest })
	default:
		p.say("choosing a host among "+players(present), false)
	}
}

func players(present map[ID]report) string {
	var all []string
	for _, r := range present {
		all = append(all, r.Player)
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func (p *Party) say(status string, awaiting bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if status != p.status && awaiting {
		p.log.Info(status, "event", "party", "hint", "to go on without that world, give --new-world")
	} else if status != p.status {
		p.log.Info(status, "event", "party")
	}
	p.status, p.awaiting = status, awaiting
}

// lead opens the world. The others hear first, as that may take a while.
func (p *Party) lead(present map[ID]report) {
	p.publish(func(self *report) { self.Elected = true })
	p.say("opening the world", false)
	worst := 0
	for _, w := range viewOf(present).waysTo(p.id) {
		worst = max(worst, w.latency)
	}
	srv, err := p.config.Start()
	if err != nil {
		p.publish(func(self *report) { self.Left = true })
		p.end(err)
		return
	}
	srv.Serve(p.door())
	p.log.Info("this peer hosts the party",
		"event", "elected", "peers", players(present), "worst_ms", worst, "world", p.config.World)
	p.server = srv
	p.host = report{ID: p.id, Player: p.config.Player, Key: srv.Key()}
	close(p.met)
	p.publish(func(self *report) { self.Key = srv.Key() })
}

func (p *Party) follow(host report, present map[ID]report) {
	if present[p.id].Holds {
		p.log.Warn("you hold a world of this party too; it is kept as it is", "world", p.config.World)
	} else if err := remember(p.config.World, host.Player); err != nil {
		p.log.Warn("cannot note who holds the party's world", "error", err.Error())
	}
	w := viewOf(present).waysTo(host.ID)[p.id]
	log := p.log.With("event", "elected", "host", host.Player, "latency_ms", w.latency)
	if w.next == host.ID {
		log.Info("another peer hosts the party")
	} else {
		log.Info("another peer hosts the party", "forwarded_by", present[w.next].Player)
	}
	p.host = host
	close(p.met)
	for _, socket := range p.sockets {
		p.joined.Go(func() { p.tunnels.forward(socket, &p.joined) })
	}
}

// watch ends the party if its host has gone. It is given when the host was last in reach, and returns
// the same.
func (p *Party) watch(reached time.Time) time.Time {
	if p.server != nil {
		select {
		case <-p.server.Stopped():
			p.end(errors.New("the party's server has stopped"))
		default:
		}
		return reached
	}
	_, lost := p.toward()
	if lost == nil {
		return time.Now()
	}
	p.mu.Lock()
	left := p.reports[p.host.ID].Left
	p.mu.Unlock()
	if left || time.Since(reached) > graceTime {
		p.end(lost)
	}
	return reached
}
