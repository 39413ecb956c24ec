package canvas

// Luck is a random number. The same steps from the same seed always give the same one.
type Luck uint64

// At returns another number for each place.
func (l Luck) At(x, y, z int32) Luck {
	place := Luck(x)*0x9e3779b97f4a7c15 + Luck(y)*0xc2b2ae3d27d4eb4f + Luck(z)*0x165667b19e3779f9
	return (l + place).scrambled()
}

// For returns another number for each purpose.
func (l Luck) For(purpose string) Luck {
	for i := range len(purpose) {
		l = (l + Luck(purpose[i])).scrambled()
	}
	return l
}

// Next changes the number, and returns the new one.
func (l *Luck) Next() Luck {
	*l = (*l + 0xa0761d6478bd642f).scrambled()
	return *l
}

// Between changes the number, and returns one from low to high, both included.
func (l *Luck) Between(low, high int32) int32 {
	return low + int32(uint64(l.Next()>>32)*uint64(high-low+1)>>32)
}

// Chance changes the number, and returns true so many times in a hundred.
func (l *Luck) Chance(percent int32) bool { return l.Between(0, 99) < percent }

func (l Luck) scrambled() Luck {
	l = (l ^ l>>32) * 0xd6e8feb86659fd93
	l = (l ^ l>>32) * 0xd6e8feb86659fd93
	return l ^ l>>32
}
