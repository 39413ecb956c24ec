package transport

import (
	"net"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

const (
	// maxSources bounds how many of the machine's addresses are remembered.
	maxSources = 64
	// maxControl holds a control message that names an address of either family.
	maxControl = 128
)

// Answering makes a server's Socket, whose replies leave from the address that the other end sent to.
// Left to itself, a system with several addresses chooses one by its routes, and a client drops what comes
// from any but the one that it knows. On Windows, x/net cannot learn the address, and the system chooses.
func Answering(conn *net.UDPConn) Socket {
	if conn == nil {
		return UDP{}
	}
	var err error
	switch bound := conn.LocalAddr().(*net.UDPAddr).IP; {
	case !bound.IsUnspecified():
		return UDP{conn}
	case bound.To4() != nil:
		err = ipv4.NewPacketConn(conn).SetControlMessage(ipv4.FlagDst, true)
	default: // this covers IPv4 too, as mapped addresses
		err = ipv6.NewPacketConn(conn).SetControlMessage(ipv6.FlagDst, true)
	}
	if err != nil {
		return UDP{conn}
	}
	return &answering{UDP: UDP{conn}}
}

type answering struct {
	UDP
	// The rest belongs to the goroutine that receives.
	control [maxControl]byte
	sources sources
}

func (a *answering) Receive(buffer []byte) ([]byte, Remote, error) {
	n, length, _, from, err := a.ReadMsgUDPAddrPort(buffer, a.control[:])
	if err != nil {
		return nil, Remote{}, err
	}
	return buffer[:n], Remote{Addr: unmapped(from), source: a.sources.answering(a.control[:length])}, nil
}

// sources holds the control message that answers each that has come, so that a datagram costs no parsing.
type sources struct{ known map[string]string }

func (s *sources) answering(control []byte) string {
	source, known := s.known[string(control)]
	if !known {
		if s.known == nil || len(s.known) == maxSources {
			s.known = map[string]string{}
		}
		source = string(replyTo(control))
		s.known[string(control)] = source
	}
	return source
}

// replyTo returns the control message that sends from the address to which a datagram came, or nothing.
func replyTo(control []byte) []byte {
	var v4 ipv4.ControlMessage
	var v6 ipv6.ControlMessage
	_ = v4.Parse(control) // each leaves Dst empty unless the message is of its family
	_ = v6.Parse(control)
	switch {
	case v4.Dst != nil:
		return (&ipv4.ControlMessage{Src: v4.Dst}).Marshal()
	case v6.Dst.To4() != nil:
		return (&ipv4.ControlMessage{Src: v6.Dst}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: v6.Dst}).Marshal()
}

func (a *answering) Send(packet []byte, to Remote) {
	var room [maxControl]byte
	control := append(room[:0], to.source...)
	if _, _, err := a.WriteMsgUDPAddrPort(packet, control, to.Addr); err != nil && len(control) > 0 {
		a.UDP.Send(packet, to) // the machine may no longer have that address
	}
}
