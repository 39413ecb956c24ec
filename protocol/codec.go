package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"
)

// Message is one of this package's message types, as a pointer.
type Message interface {
	fields(c *codec)
}

// ErrMalformed is the cause of every error from [Decode].
var ErrMalformed = errors.New("malformed message")

// ErrUnknownKind is the error from [Decode] for a kind of message that a later version added. A receiver
// skips such a message. Test for this first, as it wraps [ErrMalformed].
var ErrUnknownKind = fmt.Errorf("%w: unknown kind", ErrMalformed)

type mode uint8

const (
	writing mode = iota
	reading
	describing
)

// codec visits a message's fields, to write, read or describe them.
type codec struct {
	mode   mode
	data   []byte
	bad    string // the first field that could not be read
	fields []field
}

// field is a row of a message's description. A list, or a table of rows, has fields of its own.
type field struct {
	name, encoding string
	limit          int
	each           []field
}

var (
	codecs = sync.Pool{New: func() any { return new(codec) }}
	kinds  = func() map[reflect.Type]byte {
		kinds := map[reflect.Type]byte{}
		for i, m := range messages {
			kinds[reflect.TypeOf(m.example)] = byte(i + 1)
		}
		return kinds
	}()
)

// Encode appends a message to dst: a byte for its kind, never zero, and its fields.
func Encode(dst []byte, m Message) []byte {
	c := codecs.Get().(*codec)
	defer codecs.Put(c)
	*c = codec{data: append(dst, kinds[reflect.TypeOf(m)])}
	m.fields(c)
	return c.data
}

// Decode returns the message in a frame. It keeps no part of the frame, and ignores any bytes after the
// last field that it knows.
func Decode(frame []byte) (Message, error) {
	if len(frame) == 0 || frame[0] == 0 {
		return nil, fmt.Errorf("%w: no kind", ErrMalformed)
	}
	if int(frame[0]) > len(messages) {
		return nil, ErrUnknownKind
	}
	kind := reflect.TypeOf(messages[frame[0]-1].example).Elem()
	m := reflect.New(kind).Interface().(Message)
	c := codecs.Get().(*codec)
	defer codecs.Put(c)
	*c = codec{mode: reading, data: frame[1:]}
	m.fields(c)
	if c.bad != "" {
		return nil, fmt.Errorf("%w: bad %s in %s", ErrMalformed, c.bad, kind.Name())
	}
	return m, nil
}

func (c *codec) fail(name string) {
	if c.bad == "" {
		c.bad = name
	}
	c.data = nil
}

func (c *codec) take(name string, n int) []byte {
	if n > len(c.data) {
		c.fail(name)
		return make([]byte, n)
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// ended reports whether a message or a row that is being read has no more bytes. It comes before a field
// that earlier senders lack, which then keeps its zero value.
func (c *codec) ended() bool { return c.mode == reading && len(c.data) == 0 }

func (c *codec) describe(name, encoding string, limit int) {
	c.fields = append(c.fields, field{name: name, encoding: encoding, limit: limit})
}

// axisName returns the name of one coordinate of a field. Only a description spells it out, as joining
// the names allocates.
func (c *codec) axisName(name string, axis int) string {
	if c.mode == describing {
		return name + [...]string{".x", ".y", ".z"}[axis]
	}
	return name
}

// fixed is a little-endian number of its type's own width.
func fixed[T ~int8 | ~uint8 | ~int16 | ~uint16 | ~uint32 | ~uint64](c *codec, name string, v *T) {
	var bytes [8]byte
	switch size := int(unsafe.Sizeof(*v)); c.mode {
	case writing:
		binary.LittleEndian.PutUint64(bytes[:], uint64(*v))
		c.data = append(c.data, bytes[:size]...)
	case reading:
		copy(bytes[:], c.take(name, size))
		*v = T(binary.LittleEndian.Uint64(bytes[:]))
	case describing:
		c.describe(name, reflect.TypeFor[T]().Kind().String(), 0)
	}
}

func unsigned[T ~uint16 | ~uint32 | ~uint64](c *codec, name string, v *T) {
	switch c.mode {
	case writing:
		c.data = binary.AppendUvarint(c.data, uint64(*v))
	case reading:
		value, n := binary.Uvarint(c.data)
		*v = T(value)
		if n <= 0 || uint64(*v) != value {
			c.fail(name)
		} else {
			c.data = c.data[n:]
		}
	case describing:
		c.describe(name, "uvarint", 0)
	}
}

func signed[T ~int32 | ~int64](c *codec, name string, v *T) {
	if c.mode == describing {
		c.describe(name, "varint", 0)
		return
	}
	zigzag := uint64(int64(*v)<<1 ^ int64(*v)>>63)
	unsigned(c, name, &zigzag)
	if c.mode == reading {
		value := int64(zigzag>>1) ^ -int64(zigzag&1)
		*v = T(value)
		if int64(*v) != value {
			c.fail(name)
		}
	}
}

func (c *codec) flag(name string, v *bool) {
	var b uint8
	if *v {
		b = 1
	}
	fixed(c, name, &b)
	if c.mode == reading {
		*v = b != 0
	}
}

// float is a finite number, as the little-endian bits of a float32.
func (c *codec) float(name string, v *float32) {
	if c.mode == describing {
		c.describe(name, "float32", 0)
		return
	}
	bits := math.Float32bits(*v)
	fixed(c, name, &bits)
	if c.mode == reading {
		*v = math.Float32frombits(bits)
		if math.IsNaN(float64(*v)) || math.IsInf(float64(*v), 0) {
			c.fail(name)
		}
	}
}

// count is the length of what follows.
func (c *codec) count(name string, length, limit int) int {
	n := uint64(length)
	unsigned(c, name, &n)
	if c.mode == reading && n > uint64(min(limit, len(c.data))) {
		c.fail(name)
		return 0
	}
	return int(n)
}

func (c *codec) text(name string, v *string) {
	const limit = MaxText
	switch c.mode {
	case writing:
		c.count(name, len(*v), limit)
		c.data = append(c.data, *v...)
	case reading:
		*v = string(c.take(name, c.count(name, 0, limit)))
		if !utf8.ValidString(*v) {
			c.fail(name)
		}
	case describing:
		c.describe(name, "text", limit)
	}
}

// bytes is a length, and that many bytes.
func (c *codec) bytes(name string, v *[]byte, limit int) {
	switch c.mode {
	case writing:
		c.count(name, len(*v), limit)
		c.data = append(c.data, *v...)
	case reading:
		if n := c.count(name, 0, limit); n > 0 {
			*v = slices.Clone(c.take(name, n))
		}
	case describing:
		c.describe(name, "bytes", limit)
	}
}

// list is a count, and that many entries. An entry cannot gain fields, as a row can.
func list[T any](c *codec, name string, v *[]T, limit int, each func(*codec, *T)) {
	if c.mode == describing {
		inner := &codec{mode: describing}
		each(inner, new(T))
		c.fields = append(c.fields, field{name, "list", limit, inner.fields})
		return
	}
	n := c.count(name, len(*v), limit)
	if c.mode == reading && n > 0 {
		*v = make([]T, n)
	}
	for i := 0; i < n && c.bad == ""; i++ {
		each(c, &(*v)[i])
	}
}

// rows is a list in which each entry starts with its length, so that a reader can skip the fields that a
// later version added to it.
func rows[T any](c *codec, name string, v *[]T, limit int, each func(*codec, *T)) {
	list(c, name, v, limit, func(c *codec, row *T) {
		switch c.mode {
		case writing:
			start := len(c.data)
			each(c, row)
			var length [binary.MaxVarintLen64]byte
			n := binary.PutUvarint(length[:], uint64(len(c.data)-start))
			c.data = slices.Insert(c.data, start, length[:n]...)
		case reading:
			n := c.count(name, 0, MaxServerMessage)
			after := c.data[n:]
			c.data = c.data[:n]
			each(c, row)
			if c.bad == "" {
				c.data = after
			}
		case describing:
			each(c, row)
		}
	})
	if c.mode == describing {
		c.fields[len(c.fields)-1].encoding = "rows"
	}
}
