package canvas

import "slices"

// Block stands for a block's name. Its number holds only within one process, and must decide nothing.
type Block uint16

// Air is the zero Block.
const Air Block = 0

var names = []string{Air: "air"}

// Named returns the block of a name, which may have a state, as "stairs:east" has. Call it only to initialise a
// package's variables, so that every name is known, and checked, before anything is painted.
func Named(name string) Block {
	if i := slices.Index(names, name); i >= 0 {
		return Block(i)
	}
	names = append(names, name)
	return Block(len(names) - 1)
}

// Names returns the name of each block. It must not be changed.
func Names() []string { return names }

func (b Block) String() string { return names[b] }
