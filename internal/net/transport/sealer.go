package transport

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"sync"
)

const (
	// MaxDatagram fits any path without fragmenting.
	MaxDatagram = 1200
	// Overhead is what sealing adds: a counter and a tag. A client's datagrams start with an ID too.
	Overhead = counterSize + 16
	// Only the counter's low bytes are sent. The receiver takes the nearest that ends in them.
	counterSize = 3
	idSize      = 4
	// replayWindow is how far out of order a datagram may come.
	replayWindow = 64
)

// Sealer encrypts one connection's datagrams with AES-GCM: a key for each direction, and a
// counter for the nonce. Any goroutine may seal; one may open.
type Sealer struct {
	out, in cipher.AEAD

	mu    sync.Mutex
	sent  uint64
	nonce [12]byte

	inNonce [12]byte
	newest  uint64
	seen    uint64 // bit n is set if newest − n has arrived
}

// Sealer returns the datagram keys of this stream's connection, for the server's end or the client's.
func (s *Stream) Sealer(server bool) (*Sealer, error) {
	state := s.conn.ConnectionState()
	keys, err := state.ExportKeyingMaterial("EXPORTER-terrace-datagrams", nil, 32)
	if err != nil {
		return nil, err
	}
	if server {
		return NewSealer(keys[16:], keys[:16])
	}
	return NewSealer(keys[:16], keys[16:])
}

// NewSealer returns a sealer with the given AES keys for sending and receiving.
func NewSealer(send, receive []byte) (*Sealer, error) {
	gcm := func(key []byte) (cipher.AEAD, error) {
		block, err := aes.NewCipher(key)
		if err != nil {
			return nil, err
		}
		return cipher.NewGCM(block)
	}
	out, errOut := gcm(send)
	in, errIn := gcm(receive)
	return &Sealer{out: out, in: in}, errors.Join(errOut, errIn)
}

// Seal appends the sealed payload to a header, which it authenticates.
func (s *Sealer) Seal(header, payload []byte) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sent++
	binary.BigEndian.PutUint64(s.nonce[4:], s.sent)
	packet := header
	packet = append(packet, s.nonce[len(s.nonce)-counterSize:]...)
	return append(packet, s.out.Seal(packet[len(packet):], s.nonce[:], payload, header)...)
}

// open decrypts in place a datagram with a header of the given length. It returns nothing for one
// that is forged, altered, replayed or too old.
func (s *Sealer) open(packet []byte, header int) []byte {
	if len(packet) <= header+Overhead {
		return nil
	}
	const spare = 32 - 8*counterSize
	ahead := int32(binary.BigEndian.Uint32(packet[header:])>>spare-uint32(s.newest)) << spare >> spare
	counter, sealed := s.newest+uint64(ahead), packet[header+counterSize:]
	if age := s.newest - counter; counter <= s.newest && (age >= replayWindow || s.seen>>age&1 != 0) {
		return nil
	}
	binary.BigEndian.PutUint64(s.inNonce[4:], counter)
	payload, err := s.in.Open(sealed[:0], s.inNonce[:], sealed, packet[:header])
	if err != nil {
		return nil
	}
	if counter > s.newest {
		s.seen, s.newest = s.seen<<(counter-s.newest), counter
	}
	s.seen |= 1 << (s.newest - counter)
	return payload
}
