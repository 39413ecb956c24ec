package relay

import (
	"crypto/ed25519"
	"encoding/binary"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/net/transport"
)

// A connection opens with "RELAY 1 VERB [ARGUMENT]".
const (
	keyword = "RELAY"
	version = 1

	verbHost   = "host"   // then TLS, with renewals one way and notices the other
	verbJoin   = "join"   // with a host's key; the answer is the circuit's token
	verbAnswer = "answer" // with the token of a call
)

func request(verb, argument string) []string {
	return []string{keyword, strconv.Itoa(version), verb, argument}
}

const (
	// lapse is how long a registration lasts unless it is renewed.
	lapse = 30 * time.Second
	// renewEvery is also often enough to keep a router's mapping for datagrams.
	renewEvery = 5 * time.Second
	// maxFrame holds a notice that lists a whole party.
	maxFrame = 4 << 10
)

// renewal is all that a host says.
type renewal struct {
	// Party, if set, asks to meet the hosts that give the same.
	Party string `json:"party,omitempty"`
}

// notice is what a relay says to a host. One answers each renewal.
type notice struct {
	// Token marks the host's datagrams.
	Token   transport.Token     `json:"token,omitempty"`
	Party   []ed25519.PublicKey `json:"party,omitempty"`
	Refusal string              `json:"refusal,omitempty"`
	// Call asks the host to dial out for a guest, who is at From.
	Call transport.Token `json:"call,omitempty"`
	From netip.AddrPort  `json:"from,omitzero"`
}

// kind is the first byte of a datagram to or from a relay. A token follows it: a circuit's, but for
// kindBind.
type kind byte

const (
	kindBind  kind = 'B' // host to relay: this is my socket
	kindUp    kind = 'U' // guest to host, with a sealed datagram
	kindDown  kind = 'D' // host to guest, likewise
	kindSeek  kind = 'S' // guest to host: let us meet; the relay adds the guest's address
	kindOpen  kind = 'O' // host to guest: my router now expects you; with the host's addresses
	kindKnock kind = 'K' // host straight to guest, to make its router expect the guest

	headerSize = 1 + 8
)

func header(buffer []byte, k kind, token transport.Token) []byte {
	return binary.BigEndian.AppendUint64(append(buffer[:0], byte(k)), uint64(token))
}

// split returns a zero kind for a datagram that is too short.
func split(packet []byte) (_ kind, _ transport.Token, body []byte) {
	if len(packet) < headerSize {
		return 0, 0, nil
	}
	return kind(packet[0]), transport.Token(binary.BigEndian.Uint64(packet[1:])), packet[headerSize:]
}

// maxAddresses is a public one, and one on the LAN.
const maxAddresses = 2

func appendAddress(packet []byte, at netip.AddrPort) []byte { return append(at.AppendTo(packet), ' ') }

// addresses returns those in a datagram that one machine could have.
func addresses(body []byte) (found []netip.AddrPort) {
	for word := range strings.FieldsSeq(string(body)) {
		at, err := netip.ParseAddrPort(word)
		if ip := at.Addr(); err == nil && len(found) < maxAddresses && (ip.IsGlobalUnicast() || ip.IsLoopback()) {
			found = append(found, at)
		}
	}
	return found
}

// sendWrapped sends a sealed datagram through a relay.
func sendWrapped(socket transport.Socket, k kind, packet []byte, to transport.Remote) {
	var buffer [transport.BufferSize]byte
	socket.Send(append(header(buffer[:], k, transport.Token(to.Circuit)), packet...), to)
}
