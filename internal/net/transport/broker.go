package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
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
