package landmark

import (
	"slices"

	"terrace.example/terrace/internal/land/canvas"
)

// Chest is a chest as it is before anyone has opened it.
type Chest struct {
	At     canvas.BlockPos
	Stacks []Stack
}

// Stack is what one slot holds. Item is its name as players type it.
type Stack struct {
	Slot  int
	Item  string
	Count int
}

// The grades of chest. The deeper in that one is, the better.
const (
	plain = iota
	good
	best
)

// chestSlots is how many a chest has.
const chestSlots = 27

// prize is a row of a kind's table of loot.
type prize struct {
	grade       int
	item        string
	least, most int32
}

// Chests returns those in a level-0 cell.
func (ix *Index) Chests(pos canvas.CellPos) (chests []Chest) {
	if pos.LOD != 0 {
		return nil
	}
	for _, s := range ix.appendSites(nil, squaresUnder(pos.Column()), filter{}) {
		if !s.comesWithin(s.kind.reach, pos.Column()) {
			continue
		}
		for _, c := range ix.planOf(s, 0).Chests {
			if c.At.X>>canvas.Shift == pos.X && c.At.Y>>canvas.Shift == pos.Y && c.At.Z>>canvas.Shift == pos.Z {
				chests = append(chests, Chest{c.At, stock(s.luck.At(c.At.X, c.At.Y, c.At.Z), s.kind.loot, c.Grade)})
			}
		}
	}
	return chests
}

// stock fills a chest with a few different prizes of its grade and of each lower one, in scattered slots. The first of
// the best prizes is in every chest of that grade.
func stock(luck canvas.Luck, loot []prize, grade int) (stacks []Stack) {
	for g := plain; g <= grade; g++ {
		left := slices.DeleteFunc(slices.Clone(loot), func(p prize) bool { return p.grade != g })
		count := luck.Between(2, 3)
		if g == grade {
			count++
		}
		for n := range min(int(count), len(left)) {
			i := int(luck.Between(0, int32(len(left))-1))
			if g == best && n == 0 {
				i = 0
			}
			amount := luck.Between(left[i].least, left[i].most)
			stacks = append(stacks, Stack{freeSlot(&luck, stacks), left[i].item, int(amount)})
			left = slices.Delete(left, i, i+1)
		}
	}
	slices.SortFunc(stacks, func(a, b Stack) int { return a.Slot - b.Slot })
	return stacks
}

func freeSlot(luck *canvas.Luck, stacks []Stack) int {
	slot := int(luck.Between(0, chestSlots-1))
	for slices.ContainsFunc(stacks, func(s Stack) bool { return s.Slot == slot }) {
		slot = (slot + 1) % chestSlots
	}
	return slot
}
