package terrain

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// The limits of one [Design].
const (
	MaxVariants = 32
	MaxBoxes    = 16
	// maxDesignRows keeps a search among a block's states short.
	maxDesignRows = 256
	maxWordLength = 32
)

// Design is a block that is not built in, and that may have many states: each pose of its form, in each variant.
type Design struct {
	Name string
	// Form is one of [Forms].
	Form     string
	Material Material
	// Traits may be Usable, Container, Climbable and Replaceable. The block also has those of its form.
	Traits Traits
	// Facing has the block turn its front to whoever places it. It is for a form that has only one pose.
	Facing bool
	// Variants has at least one, and starts with the usual one.
	Variants []Variant
}

// Variant is one of the states that a [Design] has besides its poses, such as a lamp's "on".
type Variant struct {
	// Name may be empty if there is no other.
	Name   string
	Light  uint8
	Colour color.RGBA
	// Boxes, if there are any, are drawn in place of a cube that faces north. A plant is only aimed at by them.
	Boxes []Extent
	// Collision, if there is any, is what stops a body. Nothing does if the variant is Passable.
	Collision []Extent
	Passable  bool
}

// Check returns how many rows of the table a design takes, or what is wrong with it.
func (d *Design) Check() (rows int, err error) {
	poses := designForms()[d.Form]
	rows = len(poses) * len(d.Variants)
	if d.Facing {
		rows *= int(West)
	}
	switch {
	case poses == nil:
		return 0, fmt.Errorf("there is no shape called %.40q", d.Form)
	case d.Name == "" || len(d.Name) > maxWordLength || strings.Contains(d.Name, ":"):
		return 0, fmt.Errorf("%.40q cannot be a block's name", d.Name)
	case d.Traits&^(Usable|Container|Climbable|Replaceable) != 0:
		return 0, errors.New("a new block cannot have those traits")
	case d.Traits&Container != 0 && (d.Traits|poses[0].Traits)&Replaceable != 0:
		return 0, errors.New("a block that holds items cannot be replaceable, or they would be lost")
	case d.Facing && len(poses) > 1:
		return 0, fmt.Errorf("the shape %s has its own ways to turn, so leave out facing", d.Form)
	case len(d.Variants) == 0 || len(d.Variants) > MaxVariants:
		return 0, fmt.Errorf("a block has from 1 to %d states", MaxVariants)
	case rows > maxDesignRows:
		const tooMany = "the shape %s has %d poses, so it may have at most %d states"
		return 0, fmt.Errorf(tooMany, d.Form, len(poses), maxDesignRows/len(poses))
	case rows > 1 && d.Name+":" == OwnPrefix:
		return 0, fmt.Errorf("a block called %s cannot have states, as they would read as built-in blocks", d.Name)
	}
	for i := range d.Variants {
		if err := d.checkVariant(i, poses); err != nil {
			return 0, err
		}
	}
	return rows, nil
}

func (d *Design) checkVariant(i int, poses form) error {
	v := &d.Variants[i]
	namesake := func(other Variant) bool { return other.Name == v.Name }
	_, takesBoxes := boxedShapes[poses[0].Shape]
	switch {
	case !isWord(v.Name) && (v.Name != "" || len(d.Variants) > 1):
		const rule = "%.40q cannot be a state; use up to %d lower-case letters, digits or underscores"
		return fmt.Errorf(rule, v.Name, maxWordLength)
	case slices.ContainsFunc(d.Variants[:i], namesake):
		return fmt.Errorf("there are two states called %s", v.Name)
	case v.Name != "" && d.posesUse(v.Name, poses):
		return fmt.Errorf("%s already says how the block is turned or set; give the state another name", v.Name)
	case len(v.Boxes) > 0 && (len(poses) > 1 || !takesBoxes):
		return errors.New("boxes go with the shape cube, glass, leaves or plant")
	case len(v.Collision) > 0 && len(poses) > 1:
		return fmt.Errorf("the shape %s has its own collision, which can only be turned off", d.Form)
	case max(len(v.Boxes), len(v.Collision)) > MaxBoxes:
		return fmt.Errorf("a block has at most %d boxes", MaxBoxes)
	case !slices.Equal(withinBlock(v.Boxes, blockEdge), v.Boxes),
		!slices.Equal(withinBlock(v.Collision, MaxCollision), v.Collision):
		return fmt.Errorf("a box goes from its lowest corner to its highest, within 0 to %d", blockEdge)
	}
	return Definition{Name: d.Name, Shape: ShapeCube, Material: d.Material, Light: v.Light}.Check()
}

func isWord(text string) bool {
	return text != "" && len(text) <= maxWordLength && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

// posesUse reports whether a word tells some of the design's poses from others.
func (d *Design) posesUse(word string, poses form) bool {
	if d.Facing {
		poses = poses[0].facings(poses[0].Pose, geometry{})
	}
	bit := poseWords()[word]
	if bit == 0 {
		return false
	}
	first := poses[0].words() & bit
	return slices.ContainsFunc(poses, func(row BlockInfo) bool { return row.words()&bit != first })
}

// Define returns the usual state of a design. It takes spare rows only the first time that a process meets the design.
func (d *Design) Define() (Block, error) {
	if _, err := d.Check(); err != nil {
		return Air, err
	}
	if definition, ok := d.plain(); ok {
		return Define(definition)
	}
	encoded := d.appendTo(nil)
	digest := xxh3.Hash(encoded)
	spare.Lock()
	defer spare.Unlock()
	if first, ok := spare.byDigest[digest]; ok {
		return first, nil
	}
	rows := d.rows()
	first, err := takeStates(rows, digest, false)
	if err != nil {
		return Air, err
	}
	spare.designs[first] = encoded
	// A client in this process is told only what the rows say, and finds them by that.
	for i := range rows {
		rows[i] = rows[i].understood()
	}
	spare.byDigest[digestOf(rows, false)] = first
	return first, nil
}

// plain returns the definition that says all that a design does, if there is one.
func (d *Design) plain() (Definition, bool) {
	v := &d.Variants[0]
	shape, ok := definedShapes[d.Form]
	ok = ok && d.Traits == 0 && !d.Facing && v.Name == "" && !v.Passable && len(v.Boxes)+len(v.Collision) == 0
	return Definition{d.Name, shape, d.Material, v.Light, v.Colour}, ok
}

// Design returns the design that means the same as a definition.
func (d Definition) Design() Design {
	design := Design{Name: d.Name, Material: d.Material, Variants: []Variant{{Light: d.Light, Colour: d.Colour}}}
	for name, shape := range definedShapes {
		if shape == d.Shape {
			design.Form = name
		}
	}
	return design
}

// rows returns every state of a design that has been checked.
func (d *Design) rows() (rows []BlockInfo) {
	for i, v := range d.Variants {
		for _, row := range d.posesOf(&v) {
			row.Name, row.Variant, row.Material = d.Name, v.Name, d.Material
			row.Colour = color.RGBA{v.Colour.R, v.Colour.G, v.Colour.B, 255}
			row.Light = max(row.Light, v.Light)
			row.Traits |= d.Traits
			if i > 0 {
				row.State = strings.TrimPrefix(row.State+","+v.Name, ",")
				row = row.does("varied")
			}
			if v.Passable {
				row.Collision = nil
			}
			if row.Shape == ShapeCube && d.Material == MaterialSand && d.Traits&Container == 0 {
				row = row.does("falling")
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// posesOf returns the design's form, with the geometry of one variant.
func (d *Design) posesOf(v *Variant) form {
	poses := designForms()[d.Form]
	if len(poses) > 1 {
		return poses
	}
	row := poses[0]
	g := geometry{row.Collision, row.Boxes, row.Model}
	if len(v.Boxes) > 0 {
		g = solid(slices.Clone(v.Boxes)...)
		if row.Shape == ShapePlant {
			g.collision = nil
		}
		row.Shape = boxedShapes[row.Shape]
		if row.Shape == ShapeFitting && slices.ContainsFunc(v.Boxes, isBroad) {
			row.Shape = ShapeBulky
		}
	}
	if len(v.Collision) > 0 {
		g.collision = slices.Clone(v.Collision)
	}
	if d.Facing {
		return states(row.placed(PlacedTowards).facings(row.Pose, g))
	}
	return form{row.posed(row.Pose, g)}
}

// boxedShapes gives how each shape that may have boxes is then drawn.
var boxedShapes = map[Shape]Shape{
	ShapeCube: ShapeFitting, ShapePane: ShapeGlazing, ShapeFoliage: ShapeLace, ShapePlant: ShapePlant,
}

// isBroad reports whether a box fills most of its block, as seen from some side.
func isBroad(box Extent) bool {
	const most = blockEdge * 3 / 4
	long := 0
	for axis := range box.Min {
		if box.Max[axis]-box.Min[axis] >= most {
			long++
		}
	}
	return long >= 2
}
