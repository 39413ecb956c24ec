package formula

import "slices"

// Compile returns a program that gives some values. It leaves out every step that they do not need, and uses a row
// again once its value has been read for the last time.
func (b *Builder) Compile(outputs ...Value) *Program {
	program := &Program{fields: b.fields, inputs: len(b.given) - 2}
	lastRead := b.lastReads(outputs)
	rowOf := make([]uint32, len(b.steps))
	rows := allocator{used: uint32(len(b.given))}
	for row, step := range b.given {
		rowOf[step] = uint32(row)
	}
	for n, step := range b.steps {
		if lastRead[n] == unread || slices.Contains(b.given, uint32(n)) {
			continue
		}
		// A noise kernel reads ahead, so it may not write a row that it reads.
		if step.operation == sample {
			step.result = rows.take()
		}
		for i, from := range step.from[:operands[step.operation]] {
			step.from[i] = rowOf[from]
			if lastRead[from] == n {
				rows.release(rowOf[from])
			}
		}
		if step.operation != sample {
			step.result = rows.take()
		}
		rowOf[n] = step.result
		program.instructions = append(program.instructions, step)
	}
	for _, v := range outputs {
		program.outputs = append(program.outputs, rowOf[v.step])
	}
	return program
}

// unread is the last read of a step that no output needs. Step 0 reads nothing.
const unread = 0

// lastReads returns, for each step, the last step that reads it. Outputs are read after them all.
func (b *Builder) lastReads(outputs []Value) []int {
	lastRead := make([]int, len(b.steps))
	for _, v := range outputs {
		lastRead[v.step] = len(b.steps)
	}
	for n, step := range slices.Backward(b.steps) {
		if lastRead[n] == unread {
			continue
		}
		for _, from := range step.from[:operands[step.operation]] {
			lastRead[from] = max(lastRead[from], n)
		}
	}
	return lastRead
}

// allocator hands out rows.
type allocator struct {
	used uint32
	free []uint32
}

// take returns the row that was released last, as it is the likeliest to be in the cache.
func (a *allocator) take() uint32 {
	if last := len(a.free) - 1; last >= 0 {
		row := a.free[last]
		a.free = a.free[:last]
		return row
	}
	if a.used >= maxRows {
		panic("formula: too many values are needed at once")
	}
	a.used++
	return a.used - 1
}

func (a *allocator) release(row uint32) {
	if !slices.Contains(a.free, row) {
		a.free = append(a.free, row)
	}
}
