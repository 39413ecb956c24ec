package transport

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"net"
	"strconv"
	"sync"
)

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
