package lua

// opcode says what an instruction does. Below, R[x] is a register of the running function, and V[x] is an
// operand: R[x] or, if x is negative, a constant. A jump goes to instruction c.
type opcode uint8

const (
	opMove       opcode = iota // R[a] = V[b]
	opClear                    // b registers from R[a] on = nil
	opGetUpvalue               // R[a] = upvalue b
	opSetUpvalue               // upvalue a = V[b]
	opGetGlobal                // R[a] = the global V[b]
	opSetGlobal                // the global V[a] = V[b]
	opGetField                 // R[a] = V[b][V[c]], whose key is a constant string
	opGetIndex                 // R[a] = V[b][V[c]]
	opSetField                 // V[a][V[b]] = V[c], whose key is a constant string
	opSetIndex                 // V[a][V[b]] = V[c]
	opMethod                   // R[a], R[a+1] = V[b][V[c]], V[b]
	opTable                    // R[a] = a table with room for b keys
	opSetList                  // R[a][c], R[a][c+1]... = the b registers after R[a]
	opClosure                  // R[a] = a function made from inner prototype b
	opVararg                   // b registers from R[a] on = ...

	opAdd // R[a] = V[b] + V[c], and so on
	opSubtract
	opMultiply
	opDivide
	opModulo
	opPower
	opNegate // R[a] = -V[b], and c is b
	opNot    // R[a] = not V[b]
	opLength // R[a] = #V[b]
	opConcat // R[a] = R[b] .. and so on .. R[c]

	opJump      // jump
	opLeave     // end the scope of R[a] and those after it, and jump
	opTest      // jump if the truth of V[a] is when
	opTestSet   // if the truth of V[b] is when, R[a] = V[b] and jump
	opEqual     // jump if (V[a] == V[b]) is when
	opLess      // jump if (V[a] < V[b]) is when
	opLessEqual // jump if (V[a] <= V[b]) is when

	// A for loop keeps three hidden values from R[a] on, and its variables follow them.
	opForStart // check a numeric loop's values, and jump to its opForStep
	opForStep  // step a numeric loop, and jump unless it is over
	opForCall  // call a generic loop's iterator, for b results
	opForTest  // jump unless the iterator gave nil

	opCall     // call R[a] with the b registers after it, and put c results from R[a] on
	opTailCall // the same, in place of the running function if the callee is a script's
	opReturn   // return b registers from R[a] on
)

const (
	// many is a count of values that is known only at run time. One instruction makes them, and the next
	// uses them up.
	many = -1
	// forState is how many hidden values a for loop has.
	forState = 3
)

type instruction struct {
	op      opcode
	when    bool
	a, b, c int32
	// hint is the entry of a table in which this instruction last found its key. It saves time, and
	// changes no result or price.
	hint int32
}

// prototype is a compiled function.
type prototype struct {
	path string
	// line is where it starts, or zero for a whole file.
	line      int
	params    int
	vararg    bool
	registers int

	code      []instruction
	constants []Value
	inner     []*prototype
	upvalues  []upvalueSource

	// origins has one for each instruction, and names is what they point into.
	origins []origin
	names   []variableName
}

// upvalueSource is where a new closure finds an upvalue: in a register of the function that makes it, or
// among that function's own upvalues.
type upvalueSource struct {
	inRegister bool
	index      int
}

// origin is what an error needs to know of the source of an instruction.
type origin struct {
	line int32
	// The names of its operands are names[from:to].
	from, to int32
}

// variableName is how the source refers to an operand. It is zero if that has no name.
type variableName struct {
	// kind is global, local, upvalue, field or method.
	kind, name string
}
