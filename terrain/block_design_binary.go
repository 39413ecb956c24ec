package terrain

import (
	"encoding/binary"
	"errors"
	"image/color"

	"github.com/zeebo/xxh3"
)

var errNoBlock = errors.New("the bytes are not a block")

func appendText(dst []byte, text string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func appendExtents(dst []byte, boxes ...Extent) []byte {
	dst = append(dst, byte(len(boxes)))
	for _, box := range boxes {
		dst = append(append(dst, box.Min[:]...), box.Max[:]...)
	}
	return dst
}

func byteOf(flag bool) byte {
	if flag {
		return 1
	}
	return 0
}

// appendTo appends a design that has been checked. In a block's binary form, its state follows.
func (d *Design) appendTo(dst []byte) []byte {
	dst = appendText(appendText(append(dst, formDesigned), d.Name), d.Form)
	dst = append(dst, byte(d.Material), byte(d.Traits), byteOf(d.Facing), byte(len(d.Variants)))
	for _, v := range d.Variants {
		dst = append(appendText(dst, v.Name), v.Light, v.Colour.R, v.Colour.G, v.Colour.B, byteOf(v.Passable))
		dst = appendExtents(appendExtents(dst, v.Boxes...), v.Collision...)
	}
	return dst
}

// designReader reads what [Design.appendTo] wrote. Past the end it gives zeros.
type designReader struct {
	rest  []byte
	short bool
}

func (r *designReader) take(n byte) []byte {
	if int(n) > len(r.rest) {
		r.rest, r.short = make([]byte, n), true
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *designReader) next() byte   { return r.take(1)[0] }
func (r *designReader) text() string { return string(r.take(r.next())) }

func (r *designReader) extents() (boxes []Extent) {
	for range r.next() {
		boxes = append(boxes, Extent{[3]uint8(r.take(3)), [3]uint8(r.take(3))})
	}
	return boxes
}

// readDesign returns the design and the state in a block's binary form, after its first byte.
func readDesign(data []byte) (d Design, state string, err error) {
	r := &designReader{rest: data}
	d = Design{Name: r.text(), Form: r.text(), Material: Material(r.next()), Traits: Traits(r.next())}
	d.Facing = r.next() != 0
	for range r.next() {
		d.Variants = append(d.Variants, Variant{
			Name: r.text(), Light: r.next(), Colour: color.RGBA{r.next(), r.next(), r.next(), 255},
			Passable: r.next() != 0, Boxes: r.extents(), Collision: r.extents(),
		})
	}
	if r.short {
		return d, "", errNoBlock
	}
	return d, string(r.rest), nil
}

// designed returns the block that a binary form stands for, after its first byte.
func designed(data []byte) (Block, error) {
	d, state, err := readDesign(data)
	if err != nil {
		return Air, err
	}
	first, err := d.Define()
	if err != nil {
		return Air, err
	}
	for b := range first.States() {
		if blocks[b].State == state {
			return b, nil
		}
	}
	return Air, errNoBlock
}

// digestOf returns a hash of all that a client uses of the states of one name.
func digestOf(states []BlockInfo, ofAnotherVersion bool) uint64 {
	data := []byte{byteOf(ofAnotherVersion)}
	for n := range states {
		i := &states[n]
		terms := i.terms()
		for _, text := range append(terms[:], i.Name, i.State, i.Variant, i.Stuff) {
			data = appendText(data, text)
		}
		data = append(data, i.Level, byteOf(i.Flowing), byte(i.Shape), byte(i.Material), i.Light, byteOf(i.Unknown),
			i.Colour.R, i.Colour.G, i.Colour.B, byte(i.Category), byte(i.Placing), byte(i.Joint))
		data = binary.AppendUvarint(data, uint64(i.Traits))
		data = append(appendExtents(appendExtents(data, i.Collision...), i.Boxes...), byte(len(i.Model)))
		for _, piece := range i.Model {
			data = appendText(appendExtents(data, piece.Extent), piece.Coat)
		}
	}
	return xxh3.Hash(data)
}
