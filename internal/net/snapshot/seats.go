package snapshot

import "math/bits"

// seatSet has a bit for each of a client's seats.
type seatSet [(maxEntities + 63) / 64]uint64

func (s *seatSet) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s *seatSet) remove(i int)   { s[i>>6] &^= 1 << (i & 63) }
func (s *seatSet) has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

func (s *seatSet) addAll(o *seatSet) {
	for w := range s {
		s[w] |= o[w]
	}
}

func (s *seatSet) removeAll(o *seatSet) {
	for w := range s {
		s[w] &^= o[w]
	}
}

func (s *seatSet) keepOnly(o *seatSet) {
	for w := range s {
		s[w] &= o[w]
	}
}

func (s *seatSet) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// all yields the seats in order. The set may be changed meanwhile.
func (s seatSet) all(yield func(int) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(w<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// firstFree returns the lowest seat that is not in the set.
func (s *seatSet) firstFree() int {
	for w, word := range s {
		if free := bits.TrailingZeros64(^word); free < 64 {
			return w<<6 + free
		}
	}
	return 64 * len(s)
}

// end returns one more than the highest seat in the set, or zero.
func (s *seatSet) end() int {
	for w := len(s) - 1; w >= 0; w-- {
		if s[w] != 0 {
			return w<<6 + bits.Len64(s[w])
		}
	}
	return 0
}
