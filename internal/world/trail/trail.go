// Package trail is the part of history that the log of blocks lacks: what became of blocks' own data, and
// which items a player took out of the world or put into it. A rollback follows it to give both back.
package trail

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Entry is what one record did at one place.
type Entry struct {
	At terrain.BlockPos `json:"at"`
	// Taken is the items that the record's author got out of it.
	Taken Items `json:"taken,omitempty"`

	// Key is set if the block's own data changed. Taken is then what came out of that data, and otherwise
	// what the block itself gave or cost.
	Key string `json:"key,omitempty"`
	// Before is the value that the key had. If Unread is set, that is still to be read from the disk.
	Before []byte `json:"before,omitempty"`
	Unread bool   `json:"-"`
	// After is the digest of the value that it was given.
	After uint64 `json:"after,omitempty"`

	// Undoes is set by a rollback: it took back what was done here since this time, in Unix milliseconds.
	Undoes *int64 `json:"undoes,omitempty"`
	// StoppedAt is the revision of the edit that kept that rollback from going further back here, if one did.
	StoppedAt uint64 `json:"stopped_at,omitempty"`
}

// Items is some numbers of items, in order of name and wear. A negative number went the other way.
type Items []Count

// Count is a number of one item.
type Count struct {
	Item  string `json:"item"`
	Wear  uint16 `json:"wear,omitempty"`
	Count int    `json:"count"`
}

// Plus returns the items with some more, and leaves the receiver as it was.
func (items Items) Plus(more ...Count) Items {
	sum := slices.Clone(items)
	for _, c := range more {
		i, found := slices.BinarySearchFunc(sum, c, func(a, b Count) int {
			return cmp.Or(cmp.Compare(a.Item, b.Item), cmp.Compare(a.Wear, b.Wear))
		})
		if found {
			sum[i].Count += c.Count
		} else {
			sum = slices.Insert(sum, i, c)
		}
	}
	return slices.DeleteFunc(sum, func(c Count) bool { return c.Count == 0 })
}

// Reversed returns the same items going the other way.
func (items Items) Reversed() Items {
	reversed := slices.Clone(items)
	for i := range reversed {
		reversed[i].Count = -reversed[i].Count
	}
	return reversed
}

// In returns what some slots hold.
func In(slots []game.Stack) Items {
	var counts []Count
	for _, stack := range slots {
		counts = append(counts, Count{stack.Item, stack.Wear, int(stack.Count)})
	}
	return Items(nil).Plus(counts...)
}

// ApplyTo takes the positive counts out of some slots and puts the negative ones in, as far as it can, and
// returns what is left to do. A tool is taken however worn it is.
func (items Items) ApplyTo(catalogue *game.Catalogue, slots []game.Stack) (left Items) {
	left = slices.Clone(items)
	for i := range left {
		if taken := min(left[i].Count, game.Count(slots, left[i].Item)); taken > 0 {
			game.Take(slots, left[i].Item, taken)
			left[i].Count -= taken
		}
	}
	for i := range left {
		for c := &left[i]; c.Count < 0; {
			stack := game.Stack{Item: c.Item, Wear: c.Wear, Count: uint8(min(-c.Count, game.MaxStack))}
			rest := catalogue.Add(slots, stack)
			c.Count += int(stack.Count - rest.Count)
			if rest.Count > 0 {
				break
			}
		}
	}
	return left.Plus()
}

// Digest stands for a value of a block's data in [Entry.After]. It is zero for none.
func Digest(value []byte) uint64 {
	if value == nil {
		return 0
	}
	return xxh3.Hash(value)
}
