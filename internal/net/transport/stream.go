package transport

import (
	"bufio"
	"crypto/ed25519"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"time"
)

// ErrOversized means that a peer announced a frame past the limit.
var ErrOversized = errors.New("a message is too large")

const (
	// maxUnsent bounds what may wait for a peer that is not reading.
	maxUnsent = 1 << 20
	// keepBuffer is the largest buffer that an idle stream holds on to.
	keepBuffer = 16 << 10
)

// Stream is an encrypted, ordered sequence of frames, each a varint length and that many bytes.
// Sending never blocks. One goroutine may receive.
type Stream struct {
	// Peer is the key that the other end has proved.
	Peer ed25519.PublicKey

	conn   *tls.Conn
	reader *bufio.Reader
	frame  []byte
	wake   chan struct{}
	done   chan struct{}

	mu      sync.Mutex
	out     []byte
	writing int
	exempt  int // how much of out does not count against maxUnsent
	closed  bool
	drained func()
}

func newStream(conn *tls.Conn, peer ed25519.PublicKey) *Stream {
	s := &Stream{
		Peer: peer, conn: conn, reader: bufio.NewReaderSize(conn, 512),
		wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go s.write()
	return s
}

// Established lifts the handshake's deadline, once the peer has introduced itself.
func (s *Stream) Established() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		_ = s.conn.SetDeadline(time.Time{})
	}
}

// RemoteAddr returns the peer's address.
func (s *Stream) RemoteAddr() net.Addr { return s.conn.RemoteAddr() }

// Carrier returns the connection under the stream, if it brings its own way for datagrams.
func (s *Stream) Carrier() (Carrier, bool) {
	carrier, ok := s.conn.NetConn().(Carrier)
	return carrier, ok
}

// Expect ends the stream unless it is called again in time.
func (s *Stream) Expect(within time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		_ = s.conn.SetDeadline(time.Now().Add(within))
	}
}

// Receive returns the next frame, which is valid until the next call.
func (s *Stream) Receive(limit int) ([]byte, error) {
	length, err := binary.ReadUvarint(s.reader)
	if length > uint64(limit) {
		return nil, fmt.Errorf("%w: %d bytes, and the limit is %d", ErrOversized, length, limit)
	} else if err != nil {
		return nil, err
	}
	s.frame = slices.Grow(s.frame[:0], int(length))[:length]
	_, err = io.ReadFull(s.reader, s.frame)
	return s.frame, err
}

// Send queues a copy of a frame. It returns false if too much is already waiting for the peer.
func (s *Stream) Send(frame []byte) bool {
	defer s.Flush()
	return s.Queue(frame)
}

// Queue is as Send, but the frame may wait for the next Flush. Waking the writer and the peer costs
// more than a small frame does.
func (s *Stream) Queue(frame []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.out)-s.exempt+s.writing > maxUnsent {
		return false
	}
	if !s.closed {
		s.out = append(binary.AppendUvarint(s.out, uint64(len(frame))), frame...)
	}
	return true
}

// QueueAll is as Queue, for frames whose total size the caller has bounded. They are never refused, and
// do not count against what else may wait.
func (s *Stream) QueueAll(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	before := len(s.out)
	for _, frame := range frames {
		s.out = append(binary.AppendUvarint(s.out, uint64(len(frame))), frame...)
	}
	s.exempt += len(s.out) - before
}

// Flush has what is queued sent. It does not block.
func (s *Stream) Flush() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Unsent returns the number of bytes that the network has not yet taken, but for those of QueueAll.
func (s *Stream) Unsent() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.out) - s.exempt + s.writing
}

// OnDrain sets a function to call after each write. It must not block.
func (s *Stream) OnDrain(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drained = f
}

func (s *Stream) write() {
	defer close(s.done)
	var batch []byte
	for range s.wake {
		s.mu.Lock()
		batch, s.out = s.out, batch[:0]
		s.writing = len(batch) - s.exempt
		s.exempt = 0
		closed, drained := s.closed, s.drained
		s.mu.Unlock()
		_, err := s.conn.Write(batch)
		s.mu.Lock()
		s.writing = 0
		s.closed = s.closed || err != nil
		s.mu.Unlock()
		if closed || err != nil {
			linger(s.conn.NetConn())
			return
		}
		if cap(batch) > keepBuffer {
			batch = nil
		}
		if drained != nil {
			drained()
		}
	}
}

// Close starts to end the stream, without blocking. What is queued has a second to go out.
func (s *Stream) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.closed = true
		_ = s.conn.SetDeadline(time.Now().Add(lingerTime))
		s.Flush()
	}
}

// Wait returns when a closed stream has ended.
func (s *Stream) Wait() { <-s.done }
