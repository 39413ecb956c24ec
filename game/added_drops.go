package game

import (
	"fmt"

	"github.com/zeebo/xxh3"
)

const (
	// MaxDrops is the most that one state of a block lists.
	MaxDrops = 8
	// Certain is the Chance of a [Drop] that never fails.
	Certain = 1_000_000
)

// Drop is one of the things that digging a mod's block gives.
type Drop struct {
	Item string
	// Each count from Least to Most is as likely as another.
	Least, Most uint8
	// Chance is how often it is given at all, out of [Certain].
	Chance uint32
}

func checkDrops(drops []Drop) error {
	if len(drops) > MaxDrops {
		return fmt.Errorf("a block has at most %d drops", MaxDrops)
	}
	for _, d := range drops {
		if d.Least > d.Most || d.Most > MaxStack {
			return fmt.Errorf("the count of %.40q goes from the least to the most, within 0 to %d", d.Item, MaxStack)
		}
	}
	return nil
}

// draw returns what some drops come to. Each has luck of its own.
func (c *Catalogue) draw(drops []Drop, luck uint64) (stacks []Stack) {
	for i, d := range drops {
		own := xxh3.HashSeed([]byte{byte(i)}, luck)
		if own%Certain >= uint64(d.Chance) {
			continue
		}
		item, _ := c.Item(d.Item)
		count := int(d.Least) + int(own/Certain%uint64(d.Most-d.Least+1))
		for ; count > 0 && len(stacks) < maxDroppedStacks; count -= item.StackLimit() {
			stacks = append(stacks, Stack{Item: d.Item, Count: uint8(min(count, item.StackLimit()))})
		}
	}
	return stacks
}

// maxDroppedStacks bounds the piles that one block leaves, as each tool is a stack.
const maxDroppedStacks = 2 * MaxDrops
