package transport

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A broker's connection opens with a line of plain text each way: a request, and then a grant or a
// refusal. What follows is between the two ends.
const granted = "OK "

// Request asks a broker for something, and returns its answer. It closes the connection if that
// fails.
func Request(ctx context.Context, conn net.Conn, words ...string) (answer string, err error) {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(HandshakeTime))
	_, err = io.WriteString(conn, strings.Join(words, " ")+"\n")
	if err == nil {
		answer, err = readLine(conn, granted, refusal)
	}
	switch {
	case strings.HasPrefix(answer, refusal):
		err = errors.New(quoted(answer[len(refusal):]))
	case err != nil:
		err = fmt.Errorf("it did not answer: %w", err)
	case !strings.HasPrefix(answer, granted):
		err = errors.New("what answered is not Terrace; check the address and the port")
	default:
		return answer[len(granted):], conn.SetDeadline(time.Time{})
	}
	_ = conn.Close()
	return "", err
}

// ReadRequest returns the first line of a connection if it starts with keyword, and otherwise the
// few bytes that showed that it does not. Until [Grant], the handshake's deadline holds.
func ReadRequest(conn net.Conn, keyword string) string {
	_ = conn.SetDeadline(time.Now().Add(HandshakeTime))
	line, _ := readLine(conn, keyword+" ")
	return line
}

// Grant answers a request. If that fails, so will the next use of the connection.
func Grant(conn net.Conn, answer string) {
	_ = conn.SetDeadline(time.Now().Add(HandshakeTime))
	_, _ = io.WriteString(conn, granted+answer+"\n")
	_ = conn.SetDeadline(time.Time{})
}

// Brokered is a connection that stands for one to somewhere else. It is a [Carrier].
type Brokered struct {
	net.Conn
	Far net.Addr
	// Seeker, if set, opens the way for datagrams.
	Seeker func() (Seeker, error)
	// Closed, if set, is called by each Close.
	Closed func()
	// Unread is what Read returns first.
	Unread string
}

// RemoteAddr returns Far.
func (b *Brokered) RemoteAddr() net.Addr { return b.Far }

func (b *Brokered) Read(buffer []byte) (int, error) {
	if b.Unread == "" {
		return b.Conn.Read(buffer)
	}
	n := copy(buffer, b.Unread)
	b.Unread = b.Unread[n:]
	return n, nil
}

// Datagrams implements [Carrier].
func (b *Brokered) Datagrams() (Seeker, error) {
	if b.Seeker == nil {
		return nil, errors.New("there is no way for datagrams")
	}
	return b.Seeker()
}

// CloseWrite ends what is sent, and leaves the other direction open.
func (b *Brokered) CloseWrite() error { return closeWrite(b.Conn) }

// Close implements [net.Conn].
func (b *Brokered) Close() error {
	if b.Closed != nil {
		b.Closed()
	}
	return b.Conn.Close()
}

func closeWrite(conn net.Conn) error {
	if half, ok := conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return errors.ErrUnsupported
}

// SpliceChunk is the most that a splice holds in each direction.
const SpliceChunk = 16 << 10

// Splice copies between two connections until either ends, and closes both. Pace is told the size
// of each piece before it is passed on, and may wait, or end the splice with an error.
func Splice(a, b net.Conn, pace func(bytes int) error) {
	pump := func(to, from net.Conn) {
		for buffer := make([]byte, SpliceChunk); ; {
			n, err := from.Read(buffer)
			if n > 0 && err == nil {
				err = pace(n)
				if err == nil {
					_, err = to.Write(buffer[:n])
				}
			}
			if err != nil {
				break
			}
		}
		// Last words in the other direction have a moment to arrive.
		_ = closeWrite(to)
		last := time.Now().Add(lingerTime)
		_, _ = a.SetDeadline(last), b.SetDeadline(last)
	}
	var both sync.WaitGroup
	both.Go(func() { pump(a, b) })
	pump(b, a)
	both.Wait()
	_, _ = a.Close(), b.Close()
}

// Token is a secret that names something to a broker. It is never zero.
type Token uint64

// NewToken returns one that nobody can guess.
func NewToken() Token {
	var bytes [8]byte
	_, _ = rand.Read(bytes[:])
	return Token(binary.BigEndian.Uint64(bytes[:]) | 1)
}

func (t Token) String() string { return strconv.FormatUint(uint64(t), 16) }

// ParseToken returns zero for anything that is not a token.
func ParseToken(text string) Token {
	if n, err := strconv.ParseUint(text, 16, 64); err == nil {
		return Token(n)
	}
	return 0
}

// Calls is the connections that a broker waits for from those who can only dial out. It asks such
// a one to call back with a token.
type Calls struct {
	mu      sync.Mutex
	waiting map[Token]chan net.Conn
}

// answerTime is short of the handshake's, so that whoever waits can still be told.
const answerTime = HandshakeTime * 4 / 5

// Await gives ring a new token, and returns the connection that is answered with it.
func (c *Calls) Await(ctx context.Context, ring func(Token)) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	token, answer := NewToken(), make(chan net.Conn, 1)
	c.mu.Lock()
	if c.waiting == nil {
		c.waiting = map[Token]chan net.Conn{}
	}
	c.waiting[token] = answer
	c.mu.Unlock()
	ring(token)
	select {
	case conn := <-answer:
		return conn, nil
	case <-ctx.Done():
		if c.take(token) == nil { // it is being answered
			return <-answer, nil
		}
		return nil, ctx.Err()
	}
}

func (c *Calls) take(token Token) chan net.Conn {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer delete(c.waiting, token)
	return c.waiting[token]
}

// Answer grants a connection and hands it to whoever waits for its token, or else refuses it.
func (c *Calls) Answer(token Token, conn net.Conn) {
	if answer := c.take(token); answer != nil {
		Grant(conn, "")
		answer <- conn
	} else {
		_ = Refuse(conn, "nobody is waiting for that call")
	}
}
