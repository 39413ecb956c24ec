package transport

import (
	"errors"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// windows stands in for a system that hands out TCP ports in order, from the start of 300 that it bars for UDP.
func windows(t *testing.T) (_ ports, firstBarred int) {
	const barred, length = 50_000, 300
	next := barred
	return ports{
		tcp: func(network, address string) (net.Listener, error) {
			if strings.HasSuffix(address, ":0") {
				address = "127.0.0.1:" + strconv.Itoa(next)
				next++
			}
			at, err := net.ResolveTCPAddr(network, address)
			return NewHatch(at), err
		},
		udp: func(network string, at *net.UDPAddr) (*net.UDPConn, error) {
			if at.Port >= barred && at.Port < barred+length {
				return nil, &net.OpError{Op: "listen", Err: os.NewSyscallError("bind", windowsBarred)}
			}
			conn, err := net.ListenUDP(network, &net.UDPAddr{IP: at.IP})
			t.Cleanup(func() { _ = conn.Close() })
			return conn, err
		},
	}, barred
}

func TestFreePortIsFoundBeyondABlockThatIsBarredForUDP(t *testing.T) {
	system, barred := windows(t)
	if _, _, err := system.listen("127.0.0.1:0"); err != nil {
		t.Error(err)
	}
	if _, _, err := system.listenPreferring("127.0.0.1", barred); err != nil {
		t.Error(err)
	}
	_, _, err := system.listen("127.0.0.1:" + strconv.Itoa(barred))
	if err == nil || errors.Is(err, ErrInUse) || !strings.Contains(err.Error(), "reserved by the system") {
		t.Errorf("a port that was asked for by number gave %v", err)
	}
}

// exchange returns a function that sends a datagram to a socket on all addresses by way of one, and hears it
// answered. A connected socket hears only the address that it dialled.
func exchange(tb testing.TB, network, host string, serve func(*net.UDPConn) Socket) func() {
	conn, err := net.ListenUDP(network, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close() })
	own, err := net.ListenPacket("udp", net.JoinHostPort(host, "0"))
	if err != nil {
		tb.Skipf("this machine lacks the address %s: %v", host, err)
	}
	_ = own.Close()
	client, err := net.Dial("udp", net.JoinHostPort(host, strconv.Itoa(conn.LocalAddr().(*net.UDPAddr).Port)))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = client.Close() })
	_ = client.SetDeadline(time.Now().Add(time.Minute))
	socket, buffer := serve(conn), make([]byte, BufferSize)
	return func() {
		_, _ = client.Write(buffer[:40])
		packet, from, err := socket.Receive(buffer)
		if err == nil {
			socket.Send(packet, from)
			_, err = client.Read(buffer)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

func TestReplyLeavesFromTheAddressThatWasSentToAndAllocatesNothing(t *testing.T) {
	for _, c := range [][2]string{{"udp", "127.0.0.2"}, {"udp4", "127.0.0.2"}, {"udp", "::1"}} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			if allocations := testing.AllocsPerRun(20, exchange(t, c[0], c[1], Answering)); allocations > 0 {
				t.Errorf("a datagram and its answer cost %v allocations", allocations)
			}
		})
	}
}

func BenchmarkDatagramAndAnswer(b *testing.B) {
	plain := func(conn *net.UDPConn) Socket { return UDP{conn} }
	for name, serve := range map[string]func(*net.UDPConn) Socket{"plain": plain, "answering": Answering} {
		b.Run(name, func(b *testing.B) {
			for once := exchange(b, "udp", "127.0.0.1", serve); b.Loop(); {
				once()
			}
		})
	}
}
