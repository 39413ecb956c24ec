package main

// maxSlide follows bitplane.MaxSlide.
const maxSlide = 7

func writeChanges(w writer) {
	dst, planes := w.argument("dst"), w.argument("planes_base")
	zero, bottom := w.load(w.bits(0)), w.load(w.bits(1))
	w.sweep(maskBytes, matchVectors*w.width(), []*register{dst, planes}, func() {
		var changes []*register
		for range matchVectors {
			changes = append(changes, w.load(zero))
		}
		w.eachPlane(planes, func(plane *register) {
			for i, place := range w.strip(plane, matchVectors) {
				column := w.load(place)
				w.binary(or, changes[i], changes[i], w.do(xor, column, w.shifted(shiftLeft, column, 1)))
			}
		})
		for i, place := range w.strip(dst, matchVectors) {
			w.move(place, w.do(clearBits, bottom, changes[i]))
		}
	})
	w.leave()
}

// writeSlides does every line but the first. The parameter "offset" leads from a column to the one it is compared with.
func writeSlides(w writer) {
	addresses := []*register{w.argument("dst"), w.argument("planes_base"), w.argument("changes")}
	for _, address := range addresses {
		w.advance(address, lineBytes)
	}
	dst, planes, changes, offset := addresses[0], addresses[1], addresses[2], w.argument("offset")
	zero, limit, lowest := w.load(w.bits(0)), w.load(w.bits(maxSlide)), w.load(w.bits(125))
	// height returns 125 more than the length of bits whose lowest is zero. It reads that from a float's exponent,
	// having cleared the second highest bit so that nothing is rounded up.
	height := func(place memory) *register {
		bits := w.shifted(shiftRight, place, 1)
		bits = w.do(clearBits, w.shifted(shiftRight, bits, 1), bits)
		return w.do(maxInt, w.shifted(shiftRight, w.apply(intToFloat, bits), 23), lowest)
	}
	w.sweep(maskBytes-lineBytes, w.width(), addresses, func() {
		by := w.do(subInt, height(at(changes, 0)), height(memory{base: changes, index: offset}))
		up := w.do(maxInt, by, zero)
		down := w.do(subInt, up, by)
		slideDown := w.shifter(down)
		wrong := w.do(exceedsInt, w.do(or, up, down), limit)
		w.eachPlane(planes, func(plane *register) {
			from := w.load(memory{base: plane, index: offset})
			// Flipping a column whose bottom is one, and flipping it back, has a shift bring in ones.
			bottom := w.negative(w.shifted(shiftLeft, from, 31))
			slid := w.do(xor, w.do(shiftLeftBy, w.do(xor, slideDown(from), bottom), up), bottom)
			w.binary(or, wrong, wrong, w.do(xor, slid, at(plane, 0)))
		})
		none := w.do(equalInt, w.do(equalInt, wrong, zero), zero)
		w.move(at(dst, 0), w.do(or, w.do(addInt, by, limit), none))
	})
	w.leave()
}
