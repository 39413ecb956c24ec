package relay

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/internal/net/transport"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var roomy = Limits{Connections: 100, PerAddress: 100, Guests: 1, HostRate: 100_000, Rate: 1_000_000}

type silent struct{ closed chan struct{} }

func (s silent) Send([]byte, transport.Remote) {}
func (s silent) Close() error                  { close(s.closed); return nil }
func (s silent) Receive([]byte) ([]byte, transport.Remote, error) {
	<-s.closed
	return nil, transport.Remote{}, net.ErrClosed
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// simulate runs a relay on a simulated clock, with a host that has registered by hand and never renews.
func simulate(t *testing.T, test func(t *testing.T, join func() (guest net.Conn, err error), answer func() net.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		door := transport.NewHatch(transport.Via{})
		go func() {
			_ = Serve(t.Context(), door, silent{make(chan struct{})}, roomy, slog.New(slog.DiscardHandler))
		}()
		dial := func(context.Context, string, string) (net.Conn, error) {
			ours, theirs := net.Pipe()
			door.Pass(theirs)
			return ours, t.Context().Err()
		}
		ask := func(verb, argument string) net.Conn {
			conn := must(dial(t.Context(), "", ""))
			must(transport.Request(t.Context(), conn, request(verb, argument)...))
			return conn
		}
		id := must(transport.Ephemeral())
		host := must(transport.Dial(t.Context(), ask(verbHost, ""), id, version))
		defer host.Wait()
		defer host.Close()
		host.Established()
		transport.SendJSON(host, renewal{})
		must(transport.ReceiveJSON[notice](host, maxFrame))
		test(t, func() (net.Conn, error) { return Invite{Key: id.Key}.Dial(t.Context(), dial) },
			func() net.Conn {
				return ask(verbAnswer, must(transport.ReceiveJSON[notice](host, maxFrame)).Call.String())
			})
		t.Cleanup(func() { time.Sleep(time.Minute) })
	})
}

func TestLimitsOnGuestsAndBandwidthHoldAndRegistrationsLapse(t *testing.T) {
	simulate(t, func(t *testing.T, join func() (net.Conn, error), answer func() net.Conn) {
		began := time.Now()
		time.Sleep(lapse - 10*time.Second)
		for range streamsEach {
			go func() {
				leg := answer()
				_, _ = leg.Write(make([]byte, 300_000))
				_, _ = io.Copy(io.Discard, leg)
			}()
			must(io.ReadFull(must(join()), make([]byte, 300_000)))
		}
		if took := time.Since(began) - (lapse - 10*time.Second); took < 5*time.Second || took > 8*time.Second {
			t.Errorf("600 KB took %v at 100 KB/s", took)
		}
		if _, err := join(); err == nil || !strings.Contains(err.Error(), "1 guests") {
			t.Errorf("one guest too many got %v", err)
		}
		time.Sleep(time.Until(began.Add(lapse + time.Millisecond)))
		if _, err := join(); err == nil || !strings.Contains(err.Error(), "no host with that invite") {
			t.Errorf("after the lapse, a guest got %v", err)
		}
	})
}

func FuzzDatagramsGoOnlyBetweenAHostAndItsGuest(f *testing.F) {
	host := netip.MustParseAddrPort("192.0.2.1:1")
	guest := netip.MustParseAddrPort("192.0.2.2:2")
	stranger := netip.MustParseAddrPort("192.0.2.3:3")
	for _, k := range []kind{kindBind, kindUp, kindDown, kindSeek, kindOpen, kindKnock} {
		f.Add(appendAddress(header(nil, k, 1), stranger))
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		r := &registration{budget: newBudget(1 << 20), end: end{host.Addr(), transport.Remote{Addr: host}}}
		s := &service{
			budget:   newBudget(1 << 20),
			tokens:   map[transport.Token]*registration{1: r},
			circuits: map[transport.Token]*circuit{1: {r, end{guest.Addr(), transport.Remote{Addr: guest}}}},
		}
		for _, way := range [][2]netip.AddrPort{{stranger, {}}, {host, guest}, {guest, host}} {
			_, to := s.route(slices.Clone(packet), transport.Remote{Addr: way[0]})
			if to.Addr.IsValid() && to.Addr != way[1] {
				t.Fatalf("%q went from %v to %v", packet, way[0], to)
			}
		}
	})
}

func FuzzInvite(f *testing.F) {
	f.Add("INVITE:" + strings.ToUpper(Invite{make([]byte, 32), "[::1]:9"}.String()) + "\n")
	f.Fuzz(func(t *testing.T, typed string) {
		if invite, err := ParseInvite(typed); err == nil {
			if again, err := ParseInvite(invite.String()); err != nil || again.String() != invite.String() {
				t.Fatalf("%q became %v, and then %v: %v", typed, invite, again, err)
			}
		}
	})
}
