package transport

import (
	"bytes"
	"crypto/ed25519"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newKey() (ed25519.PublicKey, Identity) {
	public, private, _ := ed25519.GenerateKey(nil)
	return public, must(NewIdentity(private))
}

// accepting returns a connection to a version-1 server, and what its Accept will return.
func accepting(t *testing.T) (net.Conn, ed25519.PublicKey, <-chan *Stream) {
	listener, accepted := must(net.Listen("tcp", "127.0.0.1:0")), make(chan *Stream, 1)
	key, id := newKey()
	go func() {
		conn := must(listener.Accept())
		_ = listener.Close()
		stream, _ := Accept(conn, id, 1)
		accepted <- stream
	}()
	conn := must(net.Dial("tcp", listener.Addr().String()))
	t.Cleanup(func() { _ = conn.Close() })
	return conn, key, accepted
}

func pair(t *testing.T) (client, server *Stream) {
	conn, serverKey, accepted := accepting(t)
	clientKey, id := newKey()
	client, server = must(Dial(t.Context(), conn, id, 1)), <-accepted
	if !client.Peer.Equal(serverKey) || !server.Peer.Equal(clientKey) {
		t.Fatal("the ends have not learnt each other's keys")
	}
	t.Cleanup(func() {
		client.Close()
		server.Close()
		client.Wait()
		server.Wait()
	})
	return client, server
}

func TestFramesArriveAndAnOversizedOneIsRefused(t *testing.T) {
	client, server := pair(t)
	client.Send([]byte("first"))
	client.Send(make([]byte, 101))
	if frame, err := server.Receive(100); string(frame) != "first" || err != nil {
		t.Fatalf("got %q, %v", frame, err)
	}
	if _, err := server.Receive(100); !errors.Is(err, ErrOversized) {
		t.Fatalf("got %v", err)
	}
}

func TestUnreadStreamIsBounded(t *testing.T) {
	client, _ := pair(t)
	frame := make([]byte, 64<<10)
	for range 4096 {
		if !client.Send(frame) {
			return
		}
	}
	t.Fatalf("%d bytes are queued", client.Unsent())
}

func TestWrongVersionAndStrangersAreToldWhy(t *testing.T) {
	conn, _, accepted := accepting(t)
	_, id := newKey()
	_, err := Dial(t.Context(), conn, id, 2)
	if err == nil || !strings.Contains(err.Error(), "version 1 and you speak 2") || <-accepted != nil {
		t.Errorf("a wrong version got %v", err)
	}
	conn, _, accepted = accepting(t)
	must(io.WriteString(conn, "GET / HTTP/1.1\r\n\r\n"))
	if answer := must(io.ReadAll(conn)); !bytes.Contains(answer, []byte("Terrace game server")) || <-accepted != nil {
		t.Errorf("a stranger got %q", answer)
	}
}

func TestRefusalOfAnotherVersionSaysWhichEndToUpgrade(t *testing.T) {
	_, id := newKey()
	for version, want := range map[int]string{0: "upgrade Terrace to play here", 2: "the server is the older one"} {
		conn, _, accepted := accepting(t)
		_, err := Dial(t.Context(), conn, id, version)
		if <-accepted != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("version %d got %v", version, err)
		}
	}
	const released = "it speaks protocol version 1 and you speak 2; upgrade the older one"
	if err := refused(released, 2); !strings.Contains(err.Error(), "the server is the older one") {
		t.Errorf("the words of a version-1 server became %q", err)
	}
}

func TestFramesQueuedTogetherLeaveRoomForTheRest(t *testing.T) {
	client, server := pair(t)
	frames := slices.Repeat([][]byte{make([]byte, maxUnsent/8)}, 32)
	server.QueueAll(frames)
	if !server.Send([]byte("after")) || !server.Send([]byte("last")) {
		t.Fatal("a frame was refused")
	}
	for _, want := range append(frames, []byte("after"), []byte("last")) {
		if got, err := client.Receive(maxUnsent); !bytes.Equal(got, want) {
			t.Fatalf("got %d bytes, want %d: %v", len(got), len(want), err)
		}
	}
}

func FuzzGreeting(f *testing.F) {
	f.Add("TERRACE 1\nrest")
	f.Add("REFUSED " + strings.Repeat("x", 300))
	f.Fuzz(func(t *testing.T, text string) {
		line, _ := readLine(strings.NewReader(text), magic, refusal)
		if len(line) > maxLine || !strings.HasPrefix(text, line) || strings.Contains(line, "\n") {
			t.Fatalf("read %q", line)
		}
		if shown := refused(text, 2).Error(); strings.ContainsAny(shown, "\n\x1b") {
			t.Fatalf("a refusal is shown as %q", shown)
		}
	})
}

func TestOnlyFreshAuthenticDatagramsFromTheProvenAddressPass(t *testing.T) {
	client, server := pair(t)
	socket := must(net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	defer func() { _ = socket.Close() }()
	var got []string
	hub, sealer := NewHub(socket, func() {}), must(client.Sealer(false))
	route := hub.Open(must(server.Sealer(true)), func(payload []byte) { got = append(got, string(payload)) })
	otherKeys := must(NewSealer(make([]byte, 16), make([]byte, 16)))
	other := hub.Open(otherKeys, func([]byte) { t.Error("another client got a datagram") })
	seal := func(payload string) []byte {
		return sealer.Seal(binary.BigEndian.AppendUint32(nil, route.ID), []byte(payload))
	}
	// Answers go to the hub's own socket, by either of two addresses.
	home := socket.LocalAddr().(*net.UDPAddr).AddrPort()
	elsewhere := netip.AddrPortFrom(netip.MustParseAddr("127.0.0.2"), home.Port())
	deliver := func(packet []byte, from netip.AddrPort) {
		hub.deliver(slices.Clone(packet), way{hub.own, Remote{Addr: from}})
	}

	deliver(seal("unproven"), home)
	var outbox Outbox
	if outbox.Add(route, []byte("x")) {
		t.Error("the server sends to an address that has proved nothing")
	}
	answer := make([]byte, MaxDatagram)
	answer = answer[:must(socket.Read(answer))]
	deliver(seal(string(sealer.open(slices.Clone(answer), 0))), home)

	late, tooLate, first := seal("late"), seal("too late"), seal("first")
	deliver(first, home)
	deliver(first, home)
	deliver(late, home)
	deliver(late, home)
	deliver(seal("misaddressed"), elsewhere)
	deliver(append(binary.BigEndian.AppendUint32(nil, route.ID), answer...), home) // reflected
	deliver(append(binary.BigEndian.AppendUint32(nil, other.ID), seal("misrouted")[idSize:]...), home)
	for i := range len(seal("altered")) {
		packet := seal("altered")
		deliver(packet[:i], home)
		packet[i] ^= 1
		deliver(packet, home)
		seal("lost")
	}
	deliver(seal("last"), home)
	deliver(tooLate, home)
	if want := []string{"first", "late", "last"}; !slices.Equal(got, want) || !outbox.Add(route, []byte("x")) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCounterCarriesPastTheBytesThatAreSent(t *testing.T) {
	sealer := must(NewSealer(make([]byte, 16), make([]byte, 16)))
	sealer.sent, sealer.newest = 1<<24-2, 1<<24-2
	early := sealer.Seal(nil, []byte("a"))
	for _, packet := range [][]byte{sealer.Seal(nil, []byte("b")), sealer.Seal(nil, []byte("c")), early} {
		if sealer.open(slices.Clone(packet), 0) == nil || sealer.open(packet, 0) != nil {
			t.Errorf("%x did not pass exactly once", packet)
		}
	}
}

func FuzzRequest(f *testing.F) {
	f.Add("RELAY 1 join abc\nthe rest")
	f.Fuzz(func(t *testing.T, text string) {
		in := strings.NewReader(text)
		if line, _ := readLine(in, "RELAY "); len(line) > maxLine || len(text)-in.Len() > len(line)+1 {
			t.Fatalf("of %q it gave %q, and left %d bytes", text, line, in.Len())
		}
	})
}
