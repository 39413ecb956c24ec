package route

// sooner reports whether the node at one place in the heap is to be visited before that at another.
func (f *Finder) sooner(i, j int) bool {
	a, b := &f.nodes[f.open[i]], &f.nodes[f.open[j]]
	return a.cost+a.left < b.cost+b.left
}

// push adds a node to those that are open.
func (f *Finder) push(node int32) {
	f.open = append(f.open, node)
	for i := len(f.open) - 1; i > 0 && f.sooner(i, (i-1)/2); i = (i - 1) / 2 {
		f.open[i], f.open[(i-1)/2] = f.open[(i-1)/2], f.open[i]
	}
}

// pop takes the most promising node from those that are open.
func (f *Finder) pop() int32 {
	first, last := f.open[0], len(f.open)-1
	f.open[0] = f.open[last]
	f.open = f.open[:last]
	for i := 0; 2*i+1 < last; {
		child := 2*i + 1
		if child+1 < last && f.sooner(child+1, child) {
			child++
		}
		if !f.sooner(child, i) {
			break
		}
		f.open[i], f.open[child] = f.open[child], f.open[i]
		i = child
	}
	return first
}
