package transport

import (
	"bufio"
	"bytes"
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
	// keepBuffer is the largest buffer that is used again.
	keepBuffer = 256 << 10
)

// buffers is shared by all streams, so that an idle one holds none.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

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
	out     *bytes.Buffer // nil while nothing is queued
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
	if s.unsent() > maxUnsent {
		return false
	}
	if !s.closed {
		s.add(frame)
	}
	return true
}

// Frames is some frames as they travel, so that many streams can take them at the cost of one copy each.
type Frames struct{ bytes []byte }

// Add appends a copy of one.
func (f *Frames) Add(frame []byte) {
	f.bytes = binary.AppendUvarint(f.bytes, uint64(len(frame)))
	f.bytes = append(f.bytes, frame...)
}

// QueueFrames is Queue for each of some frames.
func (s *Stream) QueueFrames(frames Frames) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsent() > maxUnsent {
		return false
	}
	if !s.closed {
		s.buffer().Write(frames.bytes)
	}
	return true
}

func (s *Stream) buffer() *bytes.Buffer {
	if s.out == nil {
		s.out = buffers.Get().(*bytes.Buffer)
	}
	return s.out
}

// add returns the bytes that it has queued.
func (s *Stream) add(frame []byte) int {
	var room [binary.MaxVarintLen64]byte
	length := binary.AppendUvarint(room[:0], uint64(len(frame)))
	out := s.buffer()
	out.Write(length)
	out.Write(frame)
	return len(length) + len(frame)
}

func (s *Stream) unsent() int {
	if s.out == nil {
		return s.writing
	}
	return s.out.Len() - s.exempt + s.writing
}

// QueueAll is as Queue, for frames whose total size the caller has bounded. They are never refused, and
// do not count against what else may wait.
func (s *Stream) QueueAll(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	for _, frame := range frames {
		s.exempt += s.add(frame)
	}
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
	return s.unsent()
}

// OnDrain sets a function to call after each write. It must not block.
func (s *Stream) OnDrain(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.drained = f
}

func (s *Stream) write() {
	defer close(s.done)
	for range s.wake {
		s.mu.Lock()
		s.writing = s.unsent()
		batch := s.out
		s.out, s.exempt = nil, 0
		closed, drained := s.closed, s.drained
		s.mu.Unlock()
		err := s.writeOut(batch)
		s.mu.Lock()
		s.writing = 0
		s.closed = s.closed || err != nil
		s.mu.Unlock()
		if closed || err != nil {
			linger(s.conn.NetConn())
			return
		}
		if drained != nil {
			drained()
		}
	}
}

// writeOut writes a batch, if there is one, and gives up its buffer.
func (s *Stream) writeOut(batch *bytes.Buffer) error {
	if batch == nil {
		return nil
	}
	_, err := s.conn.Write(batch.Bytes())
	if batch.Cap() <= keepBuffer {
		batch.Reset()
		buffers.Put(batch)
	}
	return err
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
