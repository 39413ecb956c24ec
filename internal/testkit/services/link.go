package services

import (
	"bytes"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Link carries connections to a service, and can lose what it answers.
type Link struct {
	// URL is the service's, by way of the link.
	URL string

	listener net.Listener
	target   string
	closed   chan struct{}
	close    func()
	carrying sync.WaitGroup
	trap     atomic.Pointer[Trap]
	dropping atomic.Pointer[string]
	received atomic.Int64
}

// NewLink returns a link that lasts until the test ends.
func NewLink(t testing.TB, to *Service) *Link {
	t.Helper()
	return LinkAt(t, "127.0.0.1:"+FreePort(), to)
}

// LinkAt is [NewLink] at an address.
func LinkAt(t testing.TB, address string, to *Service) *Link {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	l := &Link{listener: listener, target: to.Address, closed: make(chan struct{})}
	l.URL = strings.Replace(to.URL, to.Address, listener.Addr().String(), 1)
	l.close = sync.OnceFunc(func() { close(l.closed) })
	l.carrying.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			l.carrying.Go(func() { l.carry(near) })
		}
	})
	t.Cleanup(l.Close)
	return l
}

// Close breaks every connection, and takes no more.
func (l *Link) Close() {
	l.close()
	_ = l.listener.Close()
	l.carrying.Wait()
}

// Received returns how many bytes the service has sent over the link.
func (l *Link) Received() int { return int(l.received.Load()) }

// Lose makes a link to NATS lose the messages of one subject. An empty one ends that.
func (l *Link) Lose(subject string) { l.dropping.Store(&subject) }

// Trap is the answer to a commit, which a link keeps back.
type Trap struct {
	// Caught is closed once PostgreSQL has made the commit.
	Caught chan struct{}
	marker []byte
	sprung chan struct{}
}

// Break ends the connection, so that the answer is lost.
func (t *Trap) Break() { close(t.sprung) }

// TrapCommit catches the answer to the commit of the next transaction that is sent some text.
func (l *Link) TrapCommit(marker string) *Trap {
	trap := &Trap{Caught: make(chan struct{}), marker: []byte(marker), sprung: make(chan struct{})}
	l.trap.Store(trap)
	return trap
}

func (l *Link) carry(near net.Conn) {
	defer func() { _ = near.Close() }()
	far, err := net.Dial("tcp", l.target)
	if err != nil {
		return
	}
	var marked atomic.Pointer[Trap]
	ended := make(chan struct{}, 2)
	pump := func(from net.Conn, to writerFunc) {
		_, _ = io.Copy(to, from)
		ended <- struct{}{}
	}
	l.carrying.Go(func() {
		pump(near, func(data []byte) (int, error) {
			if trap := l.trap.Load(); trap != nil && bytes.Contains(data, trap.marker) {
				l.trap.Store(nil)
				marked.Store(trap)
			}
			return far.Write(data)
		})
	})
	l.carrying.Go(func() {
		pump(far, func(data []byte) (int, error) { return l.answer(near, data, marked.Load()) })
	})
	select {
	case <-ended:
	case <-l.closed:
	}
	_ = far.Close()
}

// answer passes on what the service has sent, unless it is to be lost.
func (l *Link) answer(to net.Conn, data []byte, trap *Trap) (int, error) {
	l.received.Add(int64(len(data)))
	if trap != nil && bytes.Contains(data, []byte("COMMIT")) {
		close(trap.Caught)
		select {
		case <-trap.sprung:
		case <-l.closed:
		}
		return 0, net.ErrClosed
	}
	passed := data
	if subject := l.dropping.Load(); subject != nil && *subject != "" {
		// The client ignores a message for a subscription that it does not have.
		header := regexp.MustCompile(`(MSG ` + regexp.QuoteMeta(*subject) + `) \d+`)
		passed = header.ReplaceAll(data, []byte("$1 999999"))
	}
	_, err := to.Write(passed)
	return len(data), err
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }
