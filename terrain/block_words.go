package terrain

import (
	"math"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
)

// wordSet has a bit for each word that a state can say of a pose.
type wordSet uint64

// poseWords gives each word its bit.
var poseWords = sync.OnceValue(func() map[string]wordSet {
	const mostCount = 15
	words := map[string]wordSet{}
	for n := range uint8(mostCount + 1) {
		odd := n%2 == 1
		pose := Pose{
			Facing: Facing(n) % (West + 1), Axis: Axis(n) % (AlongZ + 1), Corner: Corner(n) % (OuterRight + 1),
			Mount: Mount(n) % (OnCeiling + 1), Links: 1 << (n % 4), Count: n,
			Open: odd, Upper: odd, RightHinge: odd, Head: odd, On: odd, Tall: odd, NoPost: odd, Submerged: odd,
		}
		for _, word := range pose.terms() {
			if word != "" && words[word] == 0 {
				words[word] = 1 << len(words)
			}
		}
	}
	words["closed"] = words["shut"]
	return words
})

// words returns those that are true of the pose. There are always some.
func (p Pose) words() (set wordSet) {
	for _, term := range p.terms() {
		for word := range strings.SplitSeq(term, ",") {
			set |= poseWords()[word]
		}
	}
	return set
}

// rowWords has the words of the rows that have been asked about.
var rowWords [MaxBlocks]atomic.Uint64

func (b Block) words() wordSet {
	set := wordSet(rowWords[b].Load())
	if set == 0 {
		set = blocks[b].words()
		rowWords[b].Store(uint64(set))
	}
	return set
}

// tellingWords returns those that are true of some of a block's states, and not of all.
func (b Block) tellingWords() (set wordSet) {
	for state := range b.States() {
		set |= state.words() ^ b.words()
	}
	return set
}

// maxStateWords is more than any state has, even with all that is usual spelt out.
const maxStateWords = 16

// Fitting returns the states of the block's name that some words are all true of, as in "east,open". It returns none
// if a word says nothing about such a block, as "shut" does about stone.
func (b Block) Fitting(state string) (fitting []Block) {
	telling, wanted, variant := b.tellingWords(), wordSet(0), ""
	for _, word := range strings.SplitN(state, ",", maxStateWords) {
		switch bit := poseWords()[word] & telling; {
		case bit != 0:
			wanted |= bit
		case word == "" || variant != "":
			return nil
		default:
			variant = word
		}
	}
	for row := range b.States() {
		if row.words()&wanted == wanted && (variant == "" || blocks[row].Variant == variant) {
			fitting = append(fitting, row)
		}
	}
	return fitting
}

// InState returns the block of the same name that some words describe. Of several, it is the one with the least else
// to say.
func (b Block) InState(state string) (Block, bool) {
	return least(b.Fitting(state), func(row Block) int {
		return strings.Count(blocks[row].State, ",") + min(len(blocks[row].State), 1)
	})
}

// With returns the block with some words of its state changed, and as little else as may be: "lamp:east" with "on" is
// "lamp:east,on".
func (b Block) With(state string) (Block, bool) {
	return least(b.Fitting(state), func(row Block) int {
		return bits.OnesCount64(uint64(row.words()^b.words())) + int(byteOf(blocks[row].Variant != blocks[b].Variant))
	})
}

// least returns the first of the blocks that have the lowest score, if there are any.
func least(rows []Block, score func(Block) int) (best Block, found bool) {
	lowest := math.MaxInt
	for _, row := range rows {
		if s := score(row); s < lowest {
			best, lowest = row, s
		}
	}
	return best, len(rows) > 0
}
