package lan

import (
	"context"
	"crypto/rand"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/dns/dnsmessage"
)

// Kind is a type of service.
type Kind string

// The kinds that Terrace has.
const (
	KindGame  Kind = "_terrace"
	KindParty Kind = "_terrace-party"
)

// Service is something to announce.
type Service struct {
	Kind Kind
	// Title is what general browsers show.
	Title string
	// Address is where it listens. If that is one IP address, it is announced only on that one's network.
	Address netip.AddrPort
	// Text returns at least one key=value, afresh for each answer.
	Text func() []string
}

const (
	// answerEvery is the least time between multicast answers on one network, by the RFC.
	answerEvery = time.Second
	// attachEvery is how soon a new network is noticed.
	attachEvery = 3 * time.Second
)

// Announcement answers for a service until it is closed.
type Announcement struct {
	service Service
	id      string
	socket  *socket
	stop    context.CancelFunc
	joined  sync.WaitGroup
	// answered is when each network last got an answer. Each has all the service's records.
	answered map[network]time.Time
	// Unheard is set if the machine was on no network at the start. It is announced on any that comes.
	Unheard bool
}

// Announce makes a service known on the local networks.
func Announce(service Service) (*Announcement, error) {
	var only netip.Addr
	if ip := service.Address.Addr(); !ip.IsUnspecified() {
		only = ip.Unmap().WithZone("")
	}
	socket, err := openSocket(only)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	a := &Announcement{
		service: service, id: strings.ToLower(rand.Text()[:8]), socket: socket, stop: stop,
		answered: map[network]time.Time{}, Unheard: len(socket.attach()) == 0,
	}
	socket.listen(a.answer)
	a.joined.Go(func() { a.announce(ctx) })
	return a, nil
}

// announce sends the service's DNS records twice, unasked, on each network that appears.
func (a *Announcement) announce(ctx context.Context) {
	for told := map[network]int{}; ; {
		before, pause := told, attachEvery
		told = map[network]int{}
		for _, on := range a.socket.attach() {
			told[on.network] = before[on.network] + 1
			if told[on.network] <= 2 {
				a.tell(on, lifetime)
				pause = answerEvery
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

func (a *Announcement) tell(on attachment, ttl uint32) {
	records := a.service.records(a.id, on.prefixes, ttl, true)
	a.socket.multicast(dnsmessage.Message{Header: responseHeader, Answers: records}, on)
}

func (a *Announcement) answer(h heard) {
	if h.Response {
		return
	}
	// One that asks from another port is an ordinary resolver, and hears no multicast.
	oneShot, ttl := h.from.Port() != mdnsPort, uint32(lifetime)
	if oneShot {
		ttl = oneShotLifetime
	}
	records := a.service.records(a.id, h.on.prefixes, ttl, !oneShot)
	response := respond(h.Questions, append(records, a.service.Kind.listing(ttl)))
	switch {
	case len(response.Answers) == 0:
	case oneShot:
		response.ID, response.Questions = h.ID, h.Questions
		a.socket.send(response, h.on, h.from)
	case time.Since(a.answered[h.on.network]) >= answerEvery:
		a.answered[h.on.network] = time.Now()
		a.socket.multicast(response, h.on)
	}
}

// Close says goodbye, and falls silent.
func (a *Announcement) Close() {
	a.stop()
	a.joined.Wait()
	for _, on := range a.socket.attach() {
		a.tell(on, 0)
	}
	a.socket.close()
}
