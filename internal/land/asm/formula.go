package main

// These follow package formula.
const (
	// The offsets of the members of an instruction, and its size.
	operationOffset = 0
	resultOffset    = 4
	fromOffset      = 8
	jOffset         = 20
	kOffset         = 24
	instructionSize = 28

	// rowShift turns a row's number into its offset.
	rowShift = 9
	// batchBytes is the size of noise.Lanes places. A program is run on a whole number of batches.
	batchBytes = 64
)

func writeFormula(f *file, t target) {
	writeInterpreter(f, t)
	writeSpread(f, t, "spreadByTwo", 1)
	writeSpread(f, t, "spreadByFour", 2)
	writeCarve(f, t)
}

// interpreter is the registers that the function execute shares with the subroutine for each operation.
type interpreter struct {
	writer
	instruction *register
	// A subroutine may change these: the addresses of the instruction's rows, and that of the result's last batch.
	result, lastBatch *register
	from              [3]*register
	// These are for execute alone.
	rows, subroutines, lastOffset, done *register
}

func newInterpreter(w writer) interpreter {
	pin := w.scalars.pin
	return interpreter{
		writer: w, instruction: pin(), result: pin(), lastBatch: pin(), from: [3]*register{pin(), pin(), pin()},
		rows: pin(), subroutines: pin(), lastOffset: pin(), done: pin(),
	}
}

// writeInterpreter writes execute, which runs instructions until they end or it meets one that it has no subroutine
// for, and returns how many it has run.
func writeInterpreter(f *file, t target) {
	var symbols []string
	for _, op := range formulaOperations {
		symbols = append(symbols, f.subroutine(t, op.name, func(w writer) { newInterpreter(w).operation(op) }))
	}
	parameters := []string{"rows *[maxRows]row", "instructions []instruction", "places int", "result int"}
	f.function(t, "execute", parameters, func(w writer) { newInterpreter(w).execute(symbols) })
}

func (in interpreter) execute(subroutines []string) {
	in.setScalar(in.rows, in.parameter("rows"))
	in.setScalar(in.instruction, in.parameter("instructions_base"))
	in.setAddress(in.subroutines, in.file.table(subroutines))
	in.setScalar(in.lastOffset, in.parameter("places"))
	in.shiftScalar(in.lastOffset, 2)
	in.advance(in.lastOffset, -batchBytes)
	in.setScalar(in.done, immediate(0))

	in.label("next")
	operation := in.scalar()
	in.load32(operation, at(in.instruction, operationOffset))
	in.jumpIf(operation, notLess, immediate(len(subroutines)), "stop")
	in.findRow(in.result, resultOffset)
	in.addScalar(in.lastBatch, in.result, in.lastOffset)
	for i, from := range in.from {
		in.findRow(from, fromOffset+4*i)
	}
	in.callEntry(in.subroutines, operation)
	in.advance(in.instruction, instructionSize)
	in.advance(in.done, 1)
	in.jumpIf(in.done, less, in.argument("instructions_len"), "next")

	in.label("stop")
	in.setScalar(in.parameter("result"), in.done)
	in.leave()
}

func (in interpreter) findRow(address *register, member int) {
	in.load32(address, at(in.instruction, member))
	in.shiftScalar(address, rowShift)
	in.addScalar(address, address, in.rows)
}

// operation writes the subroutine that does an operation to a row, four vectors to a turn of its loop.
func (in interpreter) operation(op formulaOperation) {
	compute := op.prepare(in)
	turn := 4 * in.width()
	in.label("loop")
	for offset := 0; offset < turn; offset += in.width() {
		if offset == batchBytes {
			in.jumpIf(in.result, notLess, in.lastBatch, "done")
		}
		in.move(at(in.result, offset), compute(at(in.from[0], offset), at(in.from[1], offset), at(in.from[2], offset)))
	}
	for _, from := range in.from[:op.operands] {
		in.advance(from, turn)
	}
	in.advance(in.result, turn)
	in.jumpIf(in.result, notMore, in.lastBatch, "loop")
	in.label("done")
}

// j and k return the instruction's constants.
func (in interpreter) j() *register { return in.broadcast(at(in.instruction, jOffset)) }
func (in interpreter) k() *register { return in.broadcast(at(in.instruction, kOffset)) }
