package main

import "fmt"

// operand is a register, a place in memory or a literal. It prints as Go's assembler writes it.
type operand interface {
	fmt.Stringer
	registers() []*register
}

// literal is an operand that needs no register.
type literal string

func (l literal) String() string       { return string(l) }
func (literal) registers() []*register { return nil }

// immediate is a number in an instruction.
type immediate int

func (n immediate) String() string       { return fmt.Sprint("$", int(n)) }
func (immediate) registers() []*register { return nil }

// memory is the place at base + index + offset, all in bytes. The index may be nil.
type memory struct {
	base, index *register
	offset      int
}

func at(base *register, offset int) memory { return memory{base: base, offset: offset} }

func (m memory) plus(bytes int) memory { return memory{m.base, m.index, m.offset + bytes} }

func (m memory) String() string {
	text := fmt.Sprintf("(%v)", m.base)
	if m.offset != 0 {
		text = fmt.Sprint(m.offset, text)
	}
	if m.index != nil {
		text += fmt.Sprintf("(%v*1)", m.index)
	}
	return text
}

func (m memory) registers() []*register {
	if m.index == nil {
		return []*register{m.base}
	}
	return []*register{m.base, m.index}
}
