package formula

import "terrace.example/terrace/internal/land/noise"

// width is how many places a row holds: few enough that the rows in use stay in the nearest cache.
const width = 128

// row has a number for each place. Those of a [Place] are whole numbers in the same 32 bits.
type row [width]float32

// operation is what an instruction does with its rows a, b and c, and its constants j and k. Those before
// sample are listed again, in the same order, in ../asm/formula_operations.go.
type operation uint32

const (
	constant    operation = iota // j
	add                          // a + b
	subtract                     // a − b
	multiply                     // a·b
	divide                       // a / b
	least                        // a if a < b, or else b
	greatest                     // a if a > b, or else b
	multiplyAdd                  // a·b + c
	blend                        // a + (b − a)·c
	affine                       // a·j + k
	addScaled                    // a + b·j
	absolute                     // |a|
	root                         // √a
	floor                        // ⌊a⌋
	clamp                        // a, but at least j and at most k
	ease                         // t²·(3 − 2t), where t is a·j + k clamped from 0 to 1
	choose                       // b if a < 0, or else c
	triangle                     // |4f − 2| − 1, where f is the fraction of a + j
	offset                       // the whole number a, plus the whole number j
	move                         // the whole number a, plus ⌊b⌋, which must be within ±2³¹
	fraction                     // the whole number a masked by j, times k
	random                       // from 0 up to 1, by the whole numbers a and b shifted right by k, and the seed j
	sample                       // field number j at the whole numbers a and b
)

// operands is how many rows each operation reads.
var operands = [...]int{
	constant: 0, add: 2, subtract: 2, multiply: 2, divide: 2, least: 2, greatest: 2, multiplyAdd: 3, blend: 3,
	affine: 1, addScaled: 2, absolute: 1, root: 1, floor: 1, clamp: 1, ease: 1, choose: 3, triangle: 1,
	offset: 1, move: 2, fraction: 1, random: 2, sample: 2,
}

// instruction writes one row, which may be one of those that it reads unless its operation is sample. The assembly
// reads it by offset.
type instruction struct {
	operation operation
	result    uint32
	from      [3]uint32 // a, b and c
	j, k      uint32    // the bits of floats, or whole numbers
}

// Program is a compiled formula. Many machines may run it at once.
type Program struct {
	instructions []instruction
	fields       []noise.Field
	// The first two rows are x and z, and the inputs follow.
	inputs  int
	outputs []uint32
}

// maxRows is the most rows that a program may use at once.
const maxRows = 64
