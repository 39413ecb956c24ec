package formula

import (
	"unsafe"

	"terrace.example/terrace/internal/land/noise"
)

// Machine runs programs. Only one goroutine may use it at a time.
type Machine struct {
	rows  [maxRows]row
	noise noise.Kernel
	// vector is whether to use the assembly: AVX2 beside either of x86's noise kernels, or NEON.
	vector bool
}

// NewMachine returns one that uses the same vector instructions as a noise kernel. They change no result.
func NewMachine(kernel noise.Kernel) *Machine {
	return &Machine{noise: kernel, vector: kernel.Name() != "scalar"}
}

// Run runs a program for each place in xs and zs. Every input and output is at least as long as those.
func (m *Machine) Run(p *Program, xs, zs []int32, inputs, outputs [][]float32) {
	if len(inputs) != p.inputs || len(outputs) != len(p.outputs) {
		panic("formula: a program was given the wrong number of inputs or outputs")
	}
	for start := 0; start < len(xs); start += width {
		end := min(start+width, len(xs))
		copy(m.rows[0].whole()[:], xs[start:end])
		copy(m.rows[1].whole()[:], zs[start:end])
		for i, input := range inputs {
			copy(m.rows[2+i][:], input[start:end])
		}
		m.execute(p, m.pad(2+len(inputs), end-start))
		for i, output := range outputs {
			copy(output[start:end], m.rows[p.outputs[i]][:])
		}
	}
}

// pad repeats the last place of the first rows to fill its batch, and returns the new number of places. Old numbers
// would do as well, but a whole number that is read as a float is subnormal, and slows some processors a hundredfold.
func (m *Machine) pad(rows, places int) int {
	padded := (places + noise.Lanes - 1) &^ (noise.Lanes - 1)
	for r := range rows {
		row := m.rows[r].whole()
		padding, last := row[places:padded], row[places-1]
		for i := range padding {
			padding[i] = last
		}
	}
	return padded
}

// execute runs a program on the first places of the rows.
func (m *Machine) execute(p *Program, places int) {
	for rest := p.instructions; len(rest) > 0; {
		in, done := &rest[0], 1
		switch {
		case in.operation == sample:
			x, z := m.rows[in.from[0]].whole(), m.rows[in.from[1]].whole()
			m.noise.Sample2(&p.fields[in.j], m.rows[in.result][:places], x[:], z[:])
		case m.vector && in.operation < sample:
			done = executeVector(&m.rows, rest, places)
		default:
			executePortably(in, &m.rows, places)
		}
		rest = rest[done:]
	}
}

// whole views a row as whole numbers.
func (r *row) whole() *[width]int32 { return (*[width]int32)(unsafe.Pointer(r)) }
