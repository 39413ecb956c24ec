package snapshot

import (
	"encoding/binary"
	"math/bits"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// reader unpacks bits. Past the end it reads zeros.
type reader struct {
	data [transport.MaxDatagram + 8]byte
	// end is the bytes that are in use, and used the bits that have been read.
	end, used uint
}

// load reports false for more than a snapshot can hold.
func (r *reader) load(data []byte) bool {
	r.end = uint(copy(r.data[:transport.MaxDatagram], data))
	return len(data) <= transport.MaxDatagram
}

// finished reports whether all the bytes have been read, and no more.
func (r *reader) finished() bool { return (r.used+7)/8 == r.end }

func (r *reader) peek() uint64 {
	return binary.LittleEndian.Uint64(r.data[min(r.used>>3, r.end):]) >> (r.used & 7)
}

func (r *reader) get(n uint) uint64 {
	value := r.peek() & (1<<n - 1)
	r.used += n
	return value
}

func (r *reader) number() uint32 { return uint32(r.get(min(uint(r.get(6)), 32))) }

func (r *reader) kind() protocol.EntityKind {
	if r.get(1) == 0 {
		return protocol.Player
	}
	rest := uint(bits.TrailingZeros64(r.peek() | 1<<31))
	r.used += rest + 1
	return protocol.EntityKind(r.get(rest) | 1<<rest)
}

func (r *reader) whole() (s protocol.Sample) {
	for i := range s {
		if i == last && r.get(1) == 0 {
			break
		}
		n := uint(protocol.SampleFields[i].Bits)
		s[i] = int16(r.get(n)) << (16 - n) >> (16 - n)
	}
	return s
}

// delta moves a sample on by some ticks, and corrects it.
func (r *reader) delta(s *protocol.Sample, age int32) {
	predicted := s.Predict(age)
	for i := range steady {
		s[i] = predicted[i] + r.miss()
	}
	for i := steady; i < len(s); i++ {
		if (i == steady || i == seldom) && r.get(1) == 0 {
			return
		}
		s[i] += r.miss()
	}
}

func (r *reader) miss() int16 {
	word := r.peek()
	rest := uint(bits.TrailingZeros64(word|1<<16)) & 31
	zigzag := uint16((word>>(rest+1)&(1<<rest-1) | 1<<rest) - 1)
	r.used += 2*rest + 1
	return int16(zigzag>>1) ^ -int16(zigzag&1)
}
