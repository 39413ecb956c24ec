package contents

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Vetted returns a value that a stranger has sent for a block, as the block would have saved it. Items that the world
// lacks are left out, and a block that holds nothing gets nil. A value that is not of the block's kind is an error.
func Vetted(known *game.Catalogue, block terrain.Block, value []byte) ([]byte, error) {
	switch {
	case block.Has(terrain.Container):
		slots, err := DecodeChest(value)
		for i := range slots {
			slots[i] = vettedStack(known, slots[i])
		}
		return EncodeChest(slots), err
	case block.Has(terrain.Writable):
		sign, err := DecodeSign(value)
		return EncodeSign(sign), err
	}
	return nil, nil
}

func vettedStack(known *game.Catalogue, stack game.Stack) game.Stack {
	item, ok := known.Item(stack.Item)
	if !ok {
		return game.Stack{}
	}
	stack.Count = min(stack.Count, uint8(item.StackLimit()))
	stack.Wear = min(stack.Wear, uint16(max(item.Uses()-1, 0)))
	return stack
}
