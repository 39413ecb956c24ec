package octree

import "slices"

// A leaf splits past leafItems, and a branch folds up again at half that.
const leafItems = 16

// ID names an item until it is removed; after that it may name another.
type ID int32

// Tree holds values, each with a box. Its zero value is empty and ready to use.
type Tree[T any] struct {
	root    *node
	items   []item[T]
	free    []ID
	spare   []*node // kept, so that items moving about allocate nothing
	largest Point   // the longest edges of any item so far
}

type item[T any] struct {
	box   Box
	value T
	leaf  *node
}

// node is a cube, and holds the items whose lowest corner is inside it.
type node struct {
	corner   Point
	size     int64
	count    int
	parent   *node
	branch   bool
	ids      []ID // of a leaf
	children [8]*node
	room     [leafItems + 1]ID
}

func (t *Tree[T]) newLeaf(corner Point, size int64, parent *node) *node {
	if len(t.spare) == 0 {
		// Growing by a share of the tree makes a new peak rare.
		batch := make([]node, t.Len()/leafItems+1)
		for i := range batch {
			t.spare = append(t.spare, &batch[i])
		}
	}
	n := t.spare[len(t.spare)-1]
	t.spare = t.spare[:len(t.spare)-1]
	*n = node{corner: corner, size: size, parent: parent}
	n.ids = n.room[:0]
	return n
}

func (n *node) holds(p Point) bool {
	return uint64(p[0]-n.corner[0]) < uint64(n.size) && uint64(p[1]-n.corner[1]) < uint64(n.size) &&
		uint64(p[2]-n.corner[2]) < uint64(n.size)
}

// octant returns the index and the corner of the child that holds p.
func (n *node) octant(p Point) (index int, corner Point) {
	corner = n.corner
	for axis := range p {
		if p[axis]-corner[axis] >= n.size/2 {
			index |= 1 << axis
			corner[axis] += n.size / 2
		}
	}
	return index, corner
}

// Len returns the number of items.
func (t *Tree[T]) Len() int { return len(t.items) - len(t.free) }

// Insert adds a value.
func (t *Tree[T]) Insert(box Box, value T) ID {
	id := ID(len(t.items))
	if last := len(t.free) - 1; last >= 0 {
		id, t.free = t.free[last], t.free[:last]
	} else {
		t.items = append(t.items, item[T]{})
	}
	t.items[id].value = value
	t.Move(id, box)
	return id
}

// Move gives an item a new box.
func (t *Tree[T]) Move(id ID, box Box) {
	it := &t.items[id]
	it.box = box
	for axis := range t.largest {
		t.largest[axis] = max(t.largest[axis], box.Max[axis]-box.Min[axis])
	}
	if it.leaf != nil {
		if it.leaf.holds(box.Min) {
			return
		}
		t.unlink(id)
	}
	t.growTo(box.Min)
	t.link(t.root, id)
}

// Remove takes an item out.
func (t *Tree[T]) Remove(id ID) {
	t.unlink(id)
	t.items[id] = item[T]{}
	t.free = append(t.free, id)
}

func (t *Tree[T]) growTo(p Point) {
	if t.root == nil {
		t.root = t.newLeaf(p, 1, nil)
	}
	for !t.root.holds(p) {
		old := t.root
		t.root = t.newLeaf(old.corner, 2*old.size, nil)
		t.root.count, t.root.branch = old.count, true
		for axis := range p {
			if p[axis] < old.corner[axis] {
				t.root.corner[axis] -= old.size
			}
		}
		index, _ := t.root.octant(old.corner)
		t.root.children[index], old.parent = old, t.root
	}
}

func (t *Tree[T]) link(n *node, id ID) {
	p := t.items[id].box.Min
	n.count++
	for n.branch {
		index, corner := n.octant(p)
		if n.children[index] == nil {
			n.children[index] = t.newLeaf(corner, n.size/2, n)
		}
		n = n.children[index]
		n.count++
	}
	n.ids = append(n.ids, id)
	t.items[id].leaf = n
	if len(n.ids) > leafItems && n.size > 1 {
		ids := n.ids
		n.ids, n.count, n.branch = n.room[:0], 0, true
		for _, id := range ids {
			t.link(n, id)
		}
	}
}

func (t *Tree[T]) unlink(id ID) {
	leaf := t.items[id].leaf
	i := slices.Index(leaf.ids, id)
	leaf.ids = slices.Delete(leaf.ids, i, i+1)
	var sparse *node
	for n := leaf; n != nil; n = n.parent {
		n.count--
		if n.branch && n.count <= leafItems/2 {
			sparse = n
		}
	}
	if sparse != nil {
		t.gather(sparse, sparse)
		sparse.branch, sparse.children = false, [8]*node{}
	} else if leaf.count == 0 && leaf.parent != nil {
		index, _ := leaf.parent.octant(leaf.corner)
		leaf.parent.children[index] = nil
		t.spare = append(t.spare, leaf)
	}
	if t.root.count == 0 {
		t.spare = append(t.spare, t.root)
		t.root = nil
	}
}

// gather moves the items below a branch into another node.
func (t *Tree[T]) gather(into, branch *node) {
	for _, child := range branch.children {
		if child == nil {
			continue
		}
		t.spare = append(t.spare, child)
		if child.branch {
			t.gather(into, child)
		}
		for _, id := range child.ids {
			into.ids = append(into.ids, id)
			t.items[id].leaf = into
		}
	}
}
