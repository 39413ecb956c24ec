package lua

import (
	"encoding/binary"
	"math"
)

// An encoded value is one of these bytes, and then what its comment says. Worlds keep these for good.
const (
	tagFalse  = 'f'
	tagTrue   = 't'
	tagNumber = 'n' // a double, least significant byte first
	tagString = 's' // its length as a uvarint, and its bytes
	tagTable  = '{' // keys and values in turn, and tagEnd
	tagEnd    = '}'

	// maxTableDepth also catches a table that holds itself.
	maxTableDepth = 32
)

// Encode returns a boolean, number, string or table of those as bytes, at the script's expense. For
// anything else it throws an error.
func (s *Sandbox) Encode(v Value) []byte { return s.encode(nil, v, 0) }

func (s *Sandbox) encode(out []byte, v Value, depth int) []byte {
	s.Charge(2)
	switch v := v.(type) {
	case Bool:
		if v {
			return append(out, tagTrue)
		}
		return append(out, tagFalse)
	case Number:
		if math.IsNaN(float64(v)) {
			v = Number(math.NaN()) // its other bits depend on the processor
		}
		return binary.LittleEndian.AppendUint64(append(out, tagNumber), math.Float64bits(float64(v)))
	case String:
		s.allocate(len(v))
		return append(binary.AppendUvarint(append(out, tagString), uint64(len(v))), v...)
	case *Table:
		if depth == maxTableDepth {
			s.Fail("tables nest more than %d deep; does one hold itself?", maxTableDepth)
		}
		out = append(out, tagTable)
		for key, value := range s.Pairs(v) {
			out = s.encode(s.encode(out, key, depth+1), value, depth+1)
		}
		return append(out, tagEnd)
	}
	s.Fail("a %s cannot be saved or passed on; only booleans, numbers, strings and tables of those can", typeName(v))
	return nil
}

// Decode is the inverse of [Sandbox.Encode]. It throws an error if the bytes are not a value.
func (s *Sandbox) Decode(data []byte) Value {
	d := decoder{s, data}
	v := d.value(0)
	d.require(len(d.rest) == 0)
	return v
}

type decoder struct {
	s    *Sandbox
	rest []byte
}

func (d *decoder) require(ok bool) {
	if !ok {
		d.s.Fail("a saved value is damaged")
	}
}

func (d *decoder) take(n uint64) []byte {
	d.require(n <= uint64(len(d.rest)))
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) value(depth int) Value {
	d.s.Charge(2)
	switch tag := d.take(1)[0]; tag {
	case tagFalse, tagTrue:
		return Bool(tag == tagTrue)
	case tagNumber:
		return Number(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case tagString:
		length, n := binary.Uvarint(d.rest)
		d.require(n > 0)
		d.take(uint64(n))
		return d.s.Text(string(d.take(length)))
	default:
		d.require(tag == tagTable && depth < maxTableDepth)
		t := d.s.List()
		for len(d.rest) == 0 || d.rest[0] != tagEnd {
			key := d.value(depth + 1)
			d.s.set(t, key, d.value(depth+1))
		}
		d.take(1)
		return t
	}
}
