// Package formula runs arithmetic on many places at once, in vector registers where the processor has them.
//
//	b := formula.NewBuilder()
//	hills := b.Place().Noise(field).Scale(40).Shift(10)
//	program := b.Compile(hills.AtLeast(0))
//
//	machine := formula.NewMachine(noise.Best())
//	machine.Run(program, xs, zs, nil, [][]float32{heights})
//
// A formula is ordinary Go that is run once, and recorded. Each recorded instruction then works on a whole row of
// places, so choosing it costs little. Every kernel gives the same bits: each product is rounded before it is added to
// anything. A formula must never divide by zero or take the root of a negative number.
//
// [Machine.Spread] and [Machine.Carve] fill in the places between the points of a lattice.
package formula
