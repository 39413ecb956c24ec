package main

// operation is something that one instruction does to each lane, on every machine.
type operation struct {
	x86 string
	// neon is the instruction as ARM's manual writes it, with a verb for each register and any shift.
	neon string
	// encoding is that instruction with zero for all of those.
	encoding uint32
}

// Lanes have 32 bits, unless a name says otherwise.
var (
	addFloat = operation{"VADDPS", "fadd v%d.4s, v%d.4s, v%d.4s", 0x4e20d400}
	subFloat = operation{"VSUBPS", "fsub v%d.4s, v%d.4s, v%d.4s", 0x4ea0d400}
	mulFloat = operation{"VMULPS", "fmul v%d.4s, v%d.4s, v%d.4s", 0x6e20dc00}
	divFloat = operation{"VDIVPS", "fdiv v%d.4s, v%d.4s, v%d.4s", 0x6e20fc00}
	// The machines differ on which of 0 and −0 is the greater. Where that matters, use machine.lesser and greater.
	minFloat = operation{"VMINPS", "fmin v%d.4s, v%d.4s, v%d.4s", 0x4ea0f400}
	maxFloat = operation{"VMAXPS", "fmax v%d.4s, v%d.4s, v%d.4s", 0x4e20f400}
	// A comparison gives all ones where it holds, and zero elsewhere.
	exceeds = operation{"VCMPPS $14,", "fcmgt v%d.4s, v%d.4s, v%d.4s", 0x6ea0e400}

	addInt     = operation{"VPADDD", "add v%d.4s, v%d.4s, v%d.4s", 0x4ea08400}
	subInt     = operation{"VPSUBD", "sub v%d.4s, v%d.4s, v%d.4s", 0x6ea08400}
	mulInt     = operation{"VPMULLD", "mul v%d.4s, v%d.4s, v%d.4s", 0x4ea09c00}
	maxInt     = operation{"VPMAXSD", "smax v%d.4s, v%d.4s, v%d.4s", 0x4ea06400}
	equalInt   = operation{"VPCMPEQD", "cmeq v%d.4s, v%d.4s, v%d.4s", 0x6ea08c00}
	exceedsInt = operation{"VPCMPGTD", "cmgt v%d.4s, v%d.4s, v%d.4s", 0x4ea03400}
	// shiftLeftBy takes each lane's distance, from 0 to 127, from its second operand.
	shiftLeftBy = operation{"VPSLLVD", "ushl v%d.4s, v%d.4s, v%d.4s", 0x6ea04400}
	add64       = operation{"VPADDQ", "add v%d.2d, v%d.2d, v%d.2d", 0x4ee08400}
	sub64       = operation{"VPSUBQ", "sub v%d.2d, v%d.2d, v%d.2d", 0x6ee08400}

	and = operation{"VPAND", "and v%d.16b, v%d.16b, v%d.16b", 0x4e201c00}
	or  = operation{"VPOR", "orr v%d.16b, v%d.16b, v%d.16b", 0x4ea01c00}
	xor = operation{"VPXOR", "eor v%d.16b, v%d.16b, v%d.16b", 0x6e201c00}
	// clearBits is its second operand without the bits of its first.
	clearBits = operation{"VPANDN", "bic v%d.16b, v%d.16b, v%d.16b", 0x4e601c00}
)

// These have one operand.
var (
	intToFloat = operation{"VCVTDQ2PS", "scvtf v%d.4s, v%d.4s", 0x4e21d800}
	// floatToInt rounds toward zero.
	floatToInt = operation{"VCVTTPS2DQ", "fcvtzs v%d.4s, v%d.4s", 0x4ea1b800}
	roundDown  = operation{"VROUNDPS $9,", "frintm v%d.4s, v%d.4s", 0x4e219800}
	squareRoot = operation{"VSQRTPS", "fsqrt v%d.4s, v%d.4s", 0x6ea1f800}
)

// These shift by a constant.
var (
	shiftLeft        = operation{"VPSLLD", "shl v%d.4s, v%d.4s, #%d", 0x4f005400}
	shiftRight       = operation{"VPSRLD", "ushr v%d.4s, v%d.4s, #%d", 0x6f000400}
	shiftRightSigned = operation{"VPSRAD", "sshr v%d.4s, v%d.4s, #%d", 0x4f000400}
)
