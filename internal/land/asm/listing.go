package main

import (
	"fmt"
	"slices"
	"strings"
)

// bank is the registers of one kind that a function may use.
type bank struct {
	names []string
	taken map[int]bool
}

func newBank(names ...string) *bank { return &bank{names, map[int]bool{}} }

// numbered returns the names of so many registers, from 0 up.
func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}

// pin sets a register aside for the whole of a function. They are given out from the last one down.
func (b *bank) pin() *register {
	number := len(b.names) - 1 - len(b.taken)
	b.taken[number] = true
	return &register{bank: b, number: number, pinned: true}
}

// fixed returns a register that has one use, such as the stack pointer.
func fixed(name string) *register { return newBank(name).pin() }

// register is a variable. Unless it is pinned, it has no number until its function is rendered.
type register struct {
	bank   *bank
	number int
	pinned bool
}

func (r *register) String() string         { return r.bank.names[r.number] }
func (r *register) registers() []*register { return []*register{r} }

// line is an instruction or a label. Its text is known only once its registers have their numbers.
type line struct {
	registers []*register
	text      func() string
}

// loop is the lines from a label to a jump back to it.
type loop struct{ first, last int }

// listing is the lines of one function.
type listing struct {
	file             *file
	arguments        map[string]int // offsets, by the names that go vet expects
	frame            int            // bytes of stack
	scalars, vectors *bank
	lines            []line
	labels           map[string]int
	loops            []loop
}

func (l *listing) scalar() *register { return &register{bank: l.scalars} }
func (l *listing) vector() *register { return &register{bank: l.vectors} }

// parameter returns the place where Go has put an argument, or wants a result.
func (l *listing) parameter(name string) literal {
	return literal(fmt.Sprintf("%s+%d(FP)", name, l.arguments[name]))
}

// emit adds an instruction that Go's assembler knows.
func (l *listing) emit(mnemonic string, operands ...operand) {
	l.emitLater(func() string {
		var texts []string
		for _, o := range operands {
			texts = append(texts, o.String())
		}
		return strings.TrimSpace(mnemonic + " " + strings.Join(texts, ", "))
	}, operands...)
}

// emitLater adds an instruction whose text comes from a function. An empty text leaves it out.
func (l *listing) emitLater(text func() string, operands ...operand) {
	added := line{text: text}
	for _, o := range operands {
		added.registers = append(added.registers, o.registers()...)
	}
	l.lines = append(l.lines, added)
}

func (l *listing) label(name string) {
	if l.labels == nil {
		l.labels = map[string]int{}
	}
	l.labels[name] = len(l.lines)
	l.emit(name + ":")
}

// branch adds a jump to a label. A jump backward makes a loop.
func (l *listing) branch(mnemonic, label string, operands ...operand) {
	if first, behind := l.labels[label]; behind {
		l.loops = append(l.loops, loop{first, len(l.lines)})
	}
	l.emit(mnemonic, append(operands, literal(label))...)
}

// lifetimes returns the first and the last line at which each register is needed.
func (l *listing) lifetimes() (first, last map[*register]int) {
	first, last = map[*register]int{}, map[*register]int{}
	for i, line := range l.lines {
		for _, r := range line.registers {
			if _, met := first[r]; !met {
				first[r] = i
			}
			last[r] = i
		}
	}
	// What is made before a loop and used in it is needed all the way round.
	for _, loop := range l.loops {
		for r := range first {
			if first[r] < loop.first && last[r] > loop.first {
				last[r] = max(last[r], loop.last)
			}
		}
	}
	return first, last
}

// allocate numbers the registers. A result takes the place of an operand that is needed no longer, if there is one,
// which makes most moves vanish. Nothing is spilled for a kernel: it must say what may wait on the stack.
func (l *listing) allocate() {
	first, last := l.lifetimes()
	var live []*register
	for i, line := range l.lines {
		var freed []*register
		for _, r := range live {
			if last[r] <= i {
				delete(r.bank.taken, r.number)
				freed = append(freed, r)
			}
		}
		live = slices.DeleteFunc(live, func(r *register) bool { return last[r] <= i })
		for _, r := range line.registers {
			if first[r] == i && !r.pinned && !slices.Contains(live, r) {
				r.number = r.bank.take(freed)
				live = append(live, r)
			}
		}
	}
}

// take returns the number of a free register, and prefers one of some.
func (b *bank) take(preferred []*register) int {
	var numbers []int
	for _, r := range preferred {
		if r.bank == b {
			numbers = append(numbers, r.number)
		}
	}
	for number := range b.names {
		numbers = append(numbers, number)
	}
	i := slices.IndexFunc(numbers, func(number int) bool { return !b.taken[number] })
	if i < 0 {
		panic(fmt.Sprintf("asm: a kernel needs more registers than %v", b.names))
	}
	b.taken[numbers[i]] = true
	return numbers[i]
}

func (l *listing) render() string {
	l.allocate()
	var out strings.Builder
	for _, line := range l.lines {
		switch text := line.text(); {
		case strings.HasSuffix(text, ":"):
			out.WriteString("\n" + text + "\n")
		case text != "":
			out.WriteString("\t" + text + "\n")
		}
	}
	return out.String()
}
