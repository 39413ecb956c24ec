package formula

import (
	"unsafe"

	"terrace.example/terrace/internal/land/noise"
)

// Machine runs programs. Only one goroutine may use it at a time.
type Machine struct {
	rows  [maxRows]row
	noise noise.Kernel
}

// NewMachine returns one that uses the same vector instructions as a noise kernel. They change no result.
func NewMachine(kernel noise.Kernel) *Machine { return &Machine{noise: kernel} }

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
		// The places that pad the last batch hold old numbers, and their results are not used.
		m.execute(p, (end-start+noise.Lanes-1)&^(noise.Lanes-1))
		for i, output := range outputs {
			copy(output[start:end], m.rows[p.outputs[i]][:])
		}
	}
}

// execute runs a program on the first places of the rows.
func (m *Machine) execute(p *Program, places int) {
	for i := range p.instructions {
		in := &p.instructions[i]
		if in.operation == sample {
			x, z := m.rows[in.from[0]].whole(), m.rows[in.from[1]].whole()
			m.noise.Sample2(&p.fields[in.j], m.rows[in.result][:places], x[:], z[:])
		} else {
			executePortably(in, &m.rows, places)
		}
	}
}

// whole views a row as whole numbers.
func (r *row) whole() *[width]int32 { return (*[width]int32)(unsafe.Pointer(r)) }
