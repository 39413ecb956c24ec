package schematic

import (
	"fmt"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

// A .vox file places its models with a graph of nodes, which MagicaVoxel calls its scene. These are the
// limits of that graph, which keep its walk short and its places within an int32.
const (
	maxVoxDepth       = 256
	maxVoxVisits      = 1 << 20
	maxVoxTranslation = 1 << 20
)

// placing is a rotation, perhaps with a reflection, and then a translation. Row i of its matrix has
// sign[i] in column axis[i].
type placing struct {
	axis  [3]uint8
	sign  [3]int32
	shift [3]int32
}

var identity = placing{axis: [3]uint8{0, 1, 2}, sign: [3]int32{1, 1, 1}}

// after returns the placing that applies inner and then t.
func (t placing) after(inner placing) (both placing) {
	for i, from := range t.axis {
		both.axis[i] = inner.axis[from]
		both.sign[i] = t.sign[i] * inner.sign[from]
		both.shift[i] = t.sign[i]*inner.shift[from] + t.shift[i]
	}
	return both
}

// voxNode is a transform, a group or a shape.
type voxNode struct {
	placing
	hidden   bool
	layer    int32
	children []int32
	model    int32
}

const none = -1

func readVoxNode(name string, c *cursor) (*voxNode, error) {
	n := &voxNode{placing: identity, hidden: c.dict("_hidden")[0] == "1", layer: none, model: none}
	switch name {
	case "nGRP":
		count := c.int32()
		if count > maxVoxParts {
			return nil, fmt.Errorf("a group claims %d nodes, which is more than the limit of %d", count, maxVoxParts)
		}
		for ; count > 0 && !c.short; count-- {
			n.children = append(n.children, c.int32())
		}
	case "nSHP":
		models := c.int32()
		if models > 0 { // of an animation, only the first is read
			n.model = c.int32()
		}
	default:
		n.children = []int32{c.int32()}
		c.int32() // reserved
		n.layer = c.int32()
		frames := c.int32()
		if frames > 0 { // likewise
			frame := c.dict("_r", "_t")
			return n, n.parse(frame[0], frame[1])
		}
	}
	return n, nil
}

func (t *placing) parse(rotation, translation string) error {
	if rotation != "" {
		bits, err := strconv.ParseUint(strings.TrimSpace(rotation), 10, 8)
		first, second := uint8(bits&3), uint8(bits>>2&3)
		if err != nil || first == 3 || second == 3 || first == second {
			return damaged("%.20q is not a rotation", rotation)
		}
		t.axis = [3]uint8{first, second, 3 - first - second}
		for i := range t.sign {
			t.sign[i] = 1 - 2*int32(bits>>(4+i)&1)
		}
	}
	words := strings.Fields(translation)
	for i, word := range words {
		n, err := strconv.Atoi(word)
		if err != nil || len(words) != len(t.shift) {
			return damaged("%.40q is not a translation", translation)
		}
		if n < -maxVoxTranslation || n > maxVoxTranslation {
			return fmt.Errorf("a node is moved by %d, which is more than the limit of %d", n, maxVoxTranslation)
		}
		t.shift[i] = int32(n)
	}
	return nil
}

// instance is a model at a place in the build.
type instance struct {
	*voxModel
	placing
}

// instances returns one for each path from the root to a shape that shows. Without a graph,
// a file's models are the frames of an animation.
func (f *voxFile) instances() (list []instance, err error) {
	for _, model := range f.models {
		if model.voxels == nil {
			return nil, damaged("a SIZE chunk has no XYZI after it")
		}
	}
	if len(f.nodes) == 0 && len(f.models) > 0 {
		return []instance{{&f.models[0], identity}}, nil
	}
	visits, voxels := 0, 0
	var walk func(id int32, outer placing, depth int) error
	walk = func(id int32, outer placing, depth int) error {
		n := f.nodes[id]
		visits++
		switch {
		case n == nil:
			return damaged("its scene lacks node %d", id)
		case depth > maxVoxDepth:
			return fmt.Errorf("its scene has a loop, or is nested deeper than the limit of %d", maxVoxDepth)
		case visits > maxVoxVisits:
			return fmt.Errorf("its scene unfolds to more than the limit of %d nodes", maxVoxVisits)
		case n.hidden || n.layer != none && f.hidden[n.layer]:
			return nil
		case n.model < none || int(n.model) >= len(f.models):
			return damaged("its scene uses model %d, which it lacks", n.model)
		case n.model != none:
			list = append(list, instance{&f.models[n.model], outer})
			voxels += len(f.models[n.model].voxels) / 4
			if voxels > maxBlocks {
				return fmt.Errorf("its scene unfolds to more than the limit of %d voxels", maxBlocks)
			}
		}
		for _, child := range n.children {
			if err := walk(child, outer.after(n.placing), depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	if len(f.nodes) > 0 {
		err = walk(0, identity, 0)
	}
	return list, err
}

// scan turns each voxel's centre about the middle of the model. So along an axis that is reversed,
// voxel v lands at −v − 1, and not at −v.
func (in instance) scan(visit func(terrain.BlockPos, int)) {
	var start [3]int32
	for i, from := range in.axis {
		start[i] = in.shift[i] - in.sign[i]*(in.size[from]/2) + min(in.sign[i], 0)
	}
	for v := in.voxels; len(v) >= 4; v = v[4:] {
		along := func(i int) int32 { return start[i] + in.sign[i]*int32(v[in.axis[i]]) }
		visit(terrain.BlockPos{X: along(0), Y: along(2), Z: -along(1)}, int(v[3]))
	}
}
