package terrain

import (
	"image/color"
	"slices"
	"sync"
)

// Adopt returns this process's block for each row of another program's table, which may be of a later
// version. Whatever in a row this program does not know is replaced by the nearest thing that it does.
//
// The states of one name are taken together, so that [Block.Posed] moves among them. If they say just what
// the built-in states of that name say, they are those. Otherwise they all take spare rows. [Air] and
// [Keep] are always themselves.
func Adopt(rows []BlockInfo) ([]Block, error) { return adoptFamilies(rows, adoptBuiltIn) }

// AdoptAdded is as [Adopt], for the rows that mods added. None becomes a built-in block that has its name.
func AdoptAdded(rows []BlockInfo) ([]Block, error) { return adoptFamilies(rows, adoptAdded) }

// adoptFamilies adopts the states of each name together.
func adoptFamilies(rows []BlockInfo, adoptStates func([]BlockInfo) ([]Block, error)) ([]Block, error) {
	// A row that is marked unknown stands alone, even if its name is also that of a known block.
	// So do air and keep.
	type family struct {
		name  string
		alone int
	}
	var families []family
	places := map[family][]int{}
	for i := range rows {
		f := family{name: rows[i].Name}
		if _, fixed := rows[i].fixed(); fixed || rows[i].Unknown {
			f.alone = i + 1
		}
		if places[f] == nil {
			families = append(families, f)
		}
		places[f] = append(places[f], i)
	}

	adopted := make([]Block, len(rows))
	for _, f := range families {
		var states []BlockInfo
		for _, i := range places[f] {
			states = append(states, rows[i].understood())
		}
		found, err := adoptStates(states)
		if err != nil {
			return nil, err
		}
		for n, i := range places[f] {
			adopted[i] = found[n]
		}
	}
	return adopted, nil
}

// adoptBuiltIn returns the block for each state of one name.
func adoptBuiltIn(states []BlockInfo) ([]Block, error) {
	if b, fixed := states[0].fixed(); fixed {
		return []Block{b}, nil
	}
	if own, ok := builtInStates(states); ok {
		return own, nil
	}
	first := &states[0]
	if first.Unknown {
		b, err := Unknown(first.fullName())
		return []Block{b}, err
	}
	return spareStates(states, true)
}

// adoptAdded gives a mod's block the row that a server in this process has for it.
func adoptAdded(states []BlockInfo) ([]Block, error) {
	first := &states[0]
	if _, fixed := first.fixed(); fixed || first.Unknown {
		return adoptBuiltIn(states)
	}
	d := Definition{first.Name, first.Shape, first.Material, first.Light, first.Colour}
	if defined := d.row(); len(states) == 1 && d.Check() == nil && first.says(&defined) {
		b, err := intern(defined)
		return []Block{b}, err
	}
	return spareStates(states, false)
}

// fixed returns [Air] or [Keep], if the row has the name of one. Code knows them by their numbers.
func (i *BlockInfo) fixed() (Block, bool) {
	b, ok := blocksByName[i.fullName()]
	return b, ok && (b == Air || b == Keep)
}

// stateCounts gives how many built-in rows have each name.
var stateCounts = sync.OnceValue(func() map[string]int {
	counts := map[string]int{}
	for i := range builtIn {
		counts[builtIn[i].Name]++
	}
	return counts
})

// builtInStates returns the built-in rows of a name, if they are the same as some states.
func builtInStates(states []BlockInfo) (own []Block, same bool) {
	if len(states) != stateCounts()[states[0].Name] {
		return nil, false
	}
	for i := range states {
		b, ok := blocksByName[states[i].fullName()]
		if !ok || !states[i].says(&blocks[b]) {
			return nil, false
		}
		own = append(own, b)
	}
	return own, true
}

// spareStates gives the states of one name consecutive spare rows, or finds those that they have.
func spareStates(states []BlockInfo, ofAnotherVersion bool) ([]Block, error) {
	digest := digestOf(states, ofAnotherVersion)
	spare.Lock()
	defer spare.Unlock()
	first, err := takeStates(states, digest, ofAnotherVersion)
	if err != nil {
		return nil, err
	}
	found := make([]Block, len(states))
	for i := range found {
		found[i] = first + Block(i)
	}
	return found, nil
}

// says reports whether two rows agree on all that a client uses.
func (i *BlockInfo) says(o *BlockInfo) bool {
	return i.Name == o.Name && i.State == o.State && i.Variant == o.Variant && i.Pose == o.Pose &&
		i.Shape == o.Shape && i.Material == o.Material && i.Light == o.Light && i.Colour == o.Colour &&
		i.Unknown == o.Unknown && i.Traits == o.Traits &&
		i.Stuff == o.Stuff && i.Category == o.Category && i.Placing == o.Placing && i.Joint == o.Joint &&
		slices.Equal(i.Collision, o.Collision) && slices.Equal(i.Boxes, o.Boxes) && slices.Equal(i.Model, o.Model)
}

// understood returns what a client uses of another program's row, within the ranges that this one knows.
func (i *BlockInfo) understood() BlockInfo {
	info := BlockInfo{
		Name: i.Name, State: i.State, Variant: i.Variant, Pose: i.Pose.understood(),
		Shape: i.Shape, Material: known(i.Material, Materials),
		Collision: withinBlock(i.Collision, MaxCollision), Boxes: withinBlock(i.Boxes, blockEdge),
		Light: min(i.Light, MaxLight), Colour: color.RGBA{i.Colour.R, i.Colour.G, i.Colour.B, 255},
		Unknown: i.Unknown, Traits: i.Traits & knownTraits, Stuff: i.Stuff,
		Category: known(i.Category, categories), Placing: known(i.Placing, placings), Joint: known(i.Joint, joints),
	}
	for _, piece := range i.Model {
		if inside, ok := piece.within(blockEdge); ok {
			info.Model = append(info.Model, Piece{inside, piece.Coat})
		}
	}
	switch {
	case info.Shape == ShapeLiquid:
		info.Level = max(info.Level, 1)
	case info.Shape < shapes:
	case len(info.Boxes) == 0:
		info.Shape = ShapeNone
	case slices.Equal(info.Boxes, wholeBlock) && info.Model == nil:
		info.Shape = ShapeCube
	default:
		info.Shape = ShapeBulky
	}
	return info
}

// known returns a value that is below the end of its kind, or else the first of the kind.
func known[T ~uint8](value, end T) T {
	if value >= end {
		return 0
	}
	return value
}

func (p Pose) understood() Pose {
	p.Facing = known(p.Facing, West+1)
	p.Axis = known(p.Axis, AlongZ+1)
	p.Corner = known(p.Corner, OuterRight+1)
	p.Mount = known(p.Mount, OnCeiling+1)
	p.Links &= allLinks
	p.Level = min(p.Level, FullLevel)
	return p
}

// withinBlock returns the parts of some boxes that are inside their block, leaving out the empty ones.
func withinBlock(boxes []Extent, height uint8) (inside []Extent) {
	for _, box := range boxes {
		if part, ok := box.within(height); ok {
			inside = append(inside, part)
		}
	}
	return inside
}

func (e Extent) within(height uint8) (part Extent, ok bool) {
	for axis, most := range [3]uint8{blockEdge, height, blockEdge} {
		e.Max[axis] = min(e.Max[axis], most)
		if e.Min[axis] >= e.Max[axis] {
			return e, false
		}
	}
	return e, true
}
