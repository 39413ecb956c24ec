package snapshot

import (
	"encoding/binary"
	"math/bits"

	"terrace.example/terrace/protocol"
)

// writerBytes is room for the longest snapshot before it is cut to size. Being a power of two, it also lets
// the compiler drop a bounds check.
const writerBytes = 1 << 14

const _ uint = writerBytes - maxEntities*64

// writer packs bits, lowest first.
type writer struct {
	data [writerBytes + 8]byte
	used uint // bits
	word uint64
}

// maxPut is the most bits that put takes.
const maxPut = 56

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

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func (w *writer) flag(set bool) { w.put(bit(set), 1) }

// miss returns the code of how far a field is from its prediction.
func miss(field, predicted int16) (code uint64, length uint) {
	d := field - predicted
	return gamma(uint32(uint16(d<<1^d>>15)) + 1)
}

// gatherer joins short codes before it gives them to a writer.
type gatherer struct {
	bits   uint64
	length uint
}

func (g gatherer) add(w *writer, code uint64, length uint) gatherer {
	if g.length+length > maxPut {
		w.put(g.bits, g.length)
		return gatherer{code, length}
	}
	return gatherer{g.bits | code<<(g.length&63), g.length + length}
}

// differ reports whether two samples do from some field on.
func differ(a, b *protocol.Sample, from int) bool {
	var bits int16
	for i := from; i < len(a); i++ {
		bits |= a[i] ^ b[i]
	}
	return bits != 0
}

// delta writes how far each field is from what an earlier sample predicts. If that takes at most maxPut bits,
// it returns them.
func (w *writer) delta(s, earlier *protocol.Sample, age uint8) uint64 {
	predicted := earlier.Predict(int32(age))
	var g gatherer
	for i := range steady {
		code, length := miss(s[i], predicted[i])
		g = g.add(w, code, length)
	}
	changed := differ(s, earlier, steady)
	g = g.add(w, bit(changed), 1)
	for i := steady; changed && i < len(s); i++ {
		if i == seldom {
			changed = differ(s, earlier, seldom)
			g = g.add(w, bit(changed), 1)
		}
		if changed {
			code, length := miss(s[i], earlier[i])
			g = g.add(w, code, length)
		}
	}
	w.put(g.bits, g.length)
	return g.bits
}
