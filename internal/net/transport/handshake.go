package transport

import (
	"context"
	"crypto/ed25519"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// HandshakeTime is how long a peer has to say who it is.
	HandshakeTime = 10 * time.Second

	magic   = "TERRACE "
	refusal = "REFUSED "
	maxLine = 200
)

// Dial shakes hands on a new connection, which it closes if that fails.
func Dial(ctx context.Context, conn net.Conn, id Identity, version int) (*Stream, error) {
	conn = quiet(conn)
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	return shake(conn, func() (*tls.Conn, error) {
		if _, err := fmt.Fprintf(conn, "%s%d\n", magic, version); err != nil {
			return nil, err
		}
		switch line, err := readLine(conn, magic, refusal); {
		case strings.HasPrefix(line, refusal):
			return nil, refused(line[len(refusal):], version)
		case err != nil && line == "":
			return nil, fmt.Errorf("the server did not answer: %w", err)
		case line != magic+strconv.Itoa(version):
			return nil, errors.New("what answered is not a Terrace server; check the address and the port")
		}
		return tls.Client(conn, id.config), nil
	})
}

// otherVersion starts the refusal of a peer of another version. Every release words it so, which lets
// the dialler read the listener's version from it.
const otherVersion = "it speaks protocol version %d and you speak %d"

// mismatch tells a dialler which end to upgrade.
func mismatch(listener, dialler int) string {
	advice := "; upgrade Terrace to play here"
	if listener < dialler {
		advice = "; the server is the older one, so ask its host to upgrade Terrace"
	}
	return fmt.Sprintf(otherVersion, listener, dialler) + advice
}

// refused returns the error for a listener's refusal. One of version 1 does not say which end is older.
func refused(reason string, version int) error {
	var listener, dialler int
	if _, err := fmt.Sscanf(reason, otherVersion, &listener, &dialler); err == nil && listener < version {
		reason = mismatch(listener, version)
	}
	return fmt.Errorf("the server refused: %s", quoted(reason))
}

// quoted makes a stranger's words safe to show.
func quoted(text string) string { return strings.Trim(strconv.Quote(text), `"`) }

// VersionError is the error from [Accept] for a peer that speaks another version.
type VersionError struct {
	error
	Theirs int
}

// Accept shakes hands on an incoming connection. If that fails it tells the peer why, in a line
// of plain text, and closes it.
func Accept(conn net.Conn, id Identity, version int) (*Stream, error) {
	conn = quiet(conn)
	return shake(conn, func() (*tls.Conn, error) {
		line, _ := readLine(conn, magic)
		theirs, err := strconv.Atoi(strings.TrimPrefix(line, magic))
		switch {
		case err != nil || !strings.HasPrefix(line, magic):
			return nil, Refuse(conn, "this is a Terrace game server; join it with: terrace join ADDRESS")
		case theirs != version:
			return nil, &VersionError{Refuse(conn, mismatch(version, theirs)), theirs}
		}
		_, err = fmt.Fprintf(conn, "%s%d\n", magic, version)
		return tls.Server(conn, id.config), err
	})
}

// Refuse turns away a connection that has not shaken hands, and returns the reason as an error.
func Refuse(conn net.Conn, reason string) error {
	_ = conn.SetDeadline(time.Now().Add(lingerTime))
	_, _ = io.WriteString(conn, refusal+reason+"\n")
	linger(conn)
	return errors.New(reason)
}

// lingerTime bounds saying goodbye.
const lingerTime = time.Second

// linger reads on until the peer closes or the deadline passes. Closing with unread bytes would
// reset the connection, and the peer could lose our last words.
func linger(conn net.Conn) {
	if closeWrite(conn) == nil {
		_, _ = io.Copy(io.Discard, io.LimitReader(conn, 1<<20))
	}
	_ = conn.Close()
}

func shake(conn net.Conn, greet func() (*tls.Conn, error)) (*Stream, error) {
	_ = conn.SetDeadline(time.Now().Add(HandshakeTime))
	secure, err := greet()
	if err == nil {
		err = secure.Handshake()
	}
	if err == nil {
		if key, ok := secure.ConnectionState().PeerCertificates[0].PublicKey.(ed25519.PublicKey); ok {
			return newStream(secure, key), nil
		}
		err = errors.New("the peer's key is not Ed25519")
	}
	_ = conn.Close()
	return nil, err
}

// readLine reads no further than the end of the line, and stops at the first byte that shows that
// it has none of the expected starts.
func readLine(r io.Reader, starts ...string) (string, error) {
	line := ""
	for b := make([]byte, 1); len(line) < maxLine; {
		if _, err := io.ReadFull(r, b); err != nil || b[0] == '\n' {
			return line, err
		}
		line += string(b)
		agrees := func(start string) bool { return strings.HasPrefix(line, start) || strings.HasPrefix(start, line) }
		if !slices.ContainsFunc(starts, agrees) {
			break
		}
	}
	return line, nil
}
