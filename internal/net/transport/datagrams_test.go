package transport

import (
	"fmt"
	"net"
	"strconv"
	"sync"
	"testing"
	"time"
)

// served is a hub on a real socket, and lines to it.
type served struct {
	*Hub
	t       *testing.T
	port    int
	got     chan string
	running sync.WaitGroup
}

func serve(t *testing.T, network string, bind net.IP) *served {
	socket, err := net.ListenUDP(network, &net.UDPAddr{IP: bind})
	if err != nil {
		t.Skipf("this machine has no such socket: %v", err)
	}
	s := &served{t: t, port: socket.LocalAddr().(*net.UDPAddr).Port, got: make(chan string, 1024)}
	s.Hub = NewHub(socket, func() {})
	s.running.Go(s.Serve)
	t.Cleanup(func() {
		_ = socket.Close()
		s.running.Wait()
	})
	return s
}

func (s *served) await(from chan string) string {
	s.t.Helper()
	select {
	case text := <-from:
		return text
	case <-time.After(time.Minute):
		s.t.Fatal("nothing came")
		return ""
	}
}

// dial returns a line whose way is proven, its route, and where its payloads come.
func (s *served) dial(host string) (*Line, *Route, chan string) {
	conn, err := net.Dial("udp", net.JoinHostPort(host, strconv.Itoa(s.port)))
	if err != nil {
		s.t.Skipf("this machine lacks the address %s: %v", host, err)
	}
	sealer := func() *Sealer { return must(NewSealer(make([]byte, 16), make([]byte, 16))) }
	route := s.Open(sealer(), func(payload []byte) { s.got <- string(payload) })
	line, got := NewLine(Connected(conn), route.ID, sealer()), make(chan string, 16)
	s.running.Go(func() { line.Serve(func(payload []byte) { got <- string(payload) }) })
	s.t.Cleanup(line.Close)
	line.Probe()
	s.await(got)
	return line, route, got
}

func TestRoutineDatagramsWaitToBeCollectedAndUrgentOnesDoNot(t *testing.T) {
	for _, c := range []struct{ network, host string }{{"udp", "127.0.0.2"}, {"udp4", "127.0.0.2"}, {"udp", "::1"}} {
		t.Run(c.network+" "+c.host, func(t *testing.T) {
			s := serve(t, c.network, nil)
			if !s.Defers() {
				t.Skip("this system cannot sort datagrams")
			}
			line, route, answers := s.dial(c.host)
			line.SendRoutine([]byte("routine"))
			line.Send([]byte("urgent"))
			if first := s.await(s.got); first != "urgent" || len(s.got) != 0 {
				t.Fatalf("%q came first, with %d more", first, len(s.got))
			}
			s.Collect()
			var outbox Outbox
			outbox.Add(route, []byte("answer"))
			outbox.Send()
			if second, answer := s.await(s.got), s.await(answers); second != "routine" || answer != "answer" {
				t.Errorf("%q was collected, and %q came back", second, answer)
			}
		})
	}
}

func TestOutboxReachesEachOfManyLines(t *testing.T) {
	s := serve(t, "udp", net.IPv4(127, 0, 0, 1))
	var outbox Outbox
	var inboxes []chan string
	for i := range 70 { // more than two system calls take
		line, route, got := s.dial("127.0.0.1")
		outbox.Add(route, fmt.Append(nil, i))
		inboxes = append(inboxes, got)
		if i == 40 { // one that has gone stops none of the others
			line.Close()
			inboxes[i] = nil
		}
	}
	outbox.Send()
	for i, got := range inboxes {
		if got != nil && s.await(got) != strconv.Itoa(i) {
			t.Errorf("line %d got another's datagram", i)
		}
	}
}

func TestSecondOfTwinsResumesAndStillProvesItsKey(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	serverKey, serverID := newKey()
	clientKey, id := newKey()
	first, second := id.Twins()
	for i, id := range []Identity{first, second} {
		accepted := make(chan *Stream)
		go func() { accepted <- must(Accept(must(listener.Accept()), serverID, 1)) }()
		client := must(Dial(t.Context(), must(net.Dial("tcp", listener.Addr().String())), id, 1))
		server := <-accepted
		server.Send([]byte("hello"))
		must(client.Receive(10))
		resumed := server.conn.ConnectionState().DidResume
		if resumed != (i == 1) || !server.Peer.Equal(clientKey) || !client.Peer.Equal(serverKey) {
			t.Errorf("connection %d resumed: %v, or a key is wrong", i, resumed)
		}
		client.Close()
		server.Close()
		client.Wait()
		server.Wait()
	}
}
