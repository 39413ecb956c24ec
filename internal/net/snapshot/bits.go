package snapshot

import (
	"encoding/binary"
	"math/bits"

	"terrace.example/terrace/protocol"
)

// writer packs bits, lowest first.
type writer struct {
	// data has room for the longest snapshot before it is cut to size.
	data [MaxEntities*64 + 64]byte
	used uint // bits
	word uint64
}

// put writes up to 56 bits.
func (w *writer) put(value uint64, n uint) {
	w.word |= value << (w.used & 7)
	binary.LittleEndian.PutUint64(w.data[w.used>>3:], w.word)
	w.word >>= (w.used&7 + n) &^ 7 & 63
	w.used += n
}

// rewind takes back what was written after a mark.
func (w *writer) rewind(mark uint) {
	w.used, w.word = mark, uint64(w.data[mark>>3])&(1<<(mark&7)-1)
	w.data[mark>>3] = byte(w.word)
}

func (w *writer) bytes() []byte { return w.data[:(w.used+7)/8] }

// gamma returns the code of a number from 1 up: as many zeros as it has bits after its first, a
// one, and those bits.
func gamma(n uint32) (code uint64, length uint) {
	rest := uint(bits.Len32(n)-1) & 31
	return (uint64(n)^1<<rest)<<(rest+1) | 1<<rest, 2*rest + 1
}

func (w *writer) number(n uint32) {
	w.put(uint64(bits.Len32(n)), 6)
	w.put(uint64(n), uint(bits.Len32(n)))
}

// kind writes a bit that is clear for a player. For any other kind it is set, and the kind's gamma code
// follows.
func (w *writer) kind(kind protocol.EntityKind) {
	w.flag(kind != protocol.Player)
	if kind == protocol.Player {
		return
	}
	// The code goes in two parts, as the longest is more than one put takes.
	code, length := gamma(uint32(kind))
	w.put(0, length/2)
	w.put(code>>(length/2), length-length/2)
}

// Of a sample's fields, those before steady change all the time, and those from seldom on hardly
// ever. At each of the two, one bit says that the rest have not. The last is usually zero, and in a
// whole sample one bit says so.
const steady, seldom, last = 3, last - 1, len(protocol.Sample{}) - 1

func (w *writer) whole(s *protocol.Sample) {
	for i := range s {
		if i == last {
			w.flag(s[i] != 0)
			if s[i] == 0 {
				break
			}
		}
		n := uint(protocol.SampleFields[i].Bits)
		w.put(uint64(s[i])&(1<<n-1), n)
	}
}

func (w *writer) flag(set bool) {
	if set {
		w.put(1, 1)
	} else {
		w.put(0, 1)
	}
}

// delta writes how far each field is from its prediction.
func (w *writer) delta(s, predicted *protocol.Sample) {
	miss := func(i int) (uint64, uint) {
		d := s[i] - predicted[i]
		return gamma(uint32(uint16(d<<1^d>>15)) + 1)
	}
	for i := range steady {
		w.put(miss(i))
	}
	changed := [len(s) - steady]int16(s[steady:]) != [len(s) - steady]int16(predicted[steady:])
	w.flag(changed)
	if !changed {
		return
	}
	for i := steady; i < len(s); i++ {
		if i == seldom {
			changed = [len(s) - seldom]int16(s[seldom:]) != [len(s) - seldom]int16(predicted[seldom:])
			w.flag(changed)
			if !changed {
				return
			}
		}
		w.put(miss(i))
	}
}

// reader unpacks bits. Past the end it reads zeros, and overrun says so.
type reader struct {
	data []byte
	used uint
}

func (r *reader) peek() uint64 {
	if rest := r.data[min(int(r.used>>3), len(r.data)):]; len(rest) < 8 {
		var tail [8]byte
		copy(tail[:], rest)
		return binary.LittleEndian.Uint64(tail[:]) >> (r.used & 7)
	}
	return binary.LittleEndian.Uint64(r.data[r.used>>3:]) >> (r.used & 7)
}

func (r *reader) get(n uint) uint64 {
	value := r.peek() & (1<<n - 1)
	r.used += n
	return value
}

func (r *reader) overrun() bool { return r.used > 8*uint(len(r.data)) }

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

func (r *reader) delta(s protocol.Sample) protocol.Sample {
	for i := range s {
		if (i == steady || i == seldom) && r.get(1) == 0 {
			break
		}
		word := r.peek()
		rest := uint(bits.TrailingZeros64(word | 1<<16))
		zigzag := uint16((word>>(rest+1)&(1<<rest-1) | 1<<rest) - 1)
		s[i] += int16(zigzag>>1) ^ -int16(zigzag&1)
		r.used += 2*rest + 1
	}
	return s
}
