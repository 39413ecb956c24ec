package main

// maskBytes is the size of a bitplane.Mask.
const maskBytes = cellSize * lineBytes

// writeBitplane writes the vector form of each function in bitplane's portable.go.
func writeBitplane(f *file, t target) {
	function := func(name string, body func(writer), parameters ...string) { f.function(t, name, parameters, body) }
	function("count", writeCount, "m *Mask", "result int")
	function("emptyColumns", writeEmptyColumns, "empty *[Size]uint32", "m *Mask")
	function("include", func(w writer) { writeFill(w, or) }, "plane *Mask", "where *Mask")
	function("exclude", func(w writer) { writeFill(w, clearBits) }, "plane *Mask", "where *Mask")
	function("narrow", writeNarrow, "dst *Mask", "within *Mask", "planes []Mask", "index int", "result int")
	function("gather", writeGather, "dst *Mask", "planes []Mask", "index int")
	function("changes", writeChanges, "dst *Mask", "planes []Mask")
	function("slides", writeSlides, "dst *[Columns]int32", "planes []Mask", "changes *Mask", "offset int")
}

// sweep writes a loop that moves some addresses on by a step, until they have gone a distance.
func (w writer) sweep(distance, step int, addresses []*register, body func()) {
	end := w.sum(addresses[0], immediate(distance))
	w.label("sweep")
	body()
	for _, address := range addresses {
		w.advance(address, step)
	}
	w.jumpIf(addresses[0], less, end, "sweep")
}

// eachPlane writes a loop over the parameter "planes", from an address in the first. There may be none.
func (w writer) eachPlane(first *register, body func(plane *register)) {
	plane, left := w.sum(first, immediate(0)), w.argument("planes_len")
	w.jumpIf(left, notMore, immediate(0), "planesDone")
	w.label("plane")
	body(plane)
	w.advance(plane, maskBytes)
	w.advance(left, -1)
	w.jumpIf(left, more, immediate(0), "plane")
	w.label("planesDone")
}

// strip returns the places of some vectors that follow one another.
func (w writer) strip(base *register, vectors int) (places []memory) {
	for i := range vectors {
		places = append(places, at(base, i*w.width()))
	}
	return places
}

// acrossLanes combines all the lanes of a vector, and returns the result as a scalar.
func (w writer) acrossLanes(op operation, a *register) *register {
	for distance := 1; distance < w.lanes(); distance *= 2 {
		a = w.do(op, a, w.shuffler(func(lane int) int { return lane ^ distance })(a))
	}
	return w.firstLane(a)
}

func writeCount(w writer) {
	// So few vectors cannot overflow a byte's count.
	const vectors = 16
	m, countBytes := w.argument("m"), w.bitCounter()
	totals, evenBytes := w.load(w.bits(0)), w.load(w.bits(0x00ff00ff))
	w.sweep(maskBytes, vectors*w.width(), []*register{m}, func() {
		places := w.strip(m, vectors)
		counts := countBytes(places[0])
		for _, place := range places[1:] {
			counts = w.do(addInt, counts, countBytes(place))
		}
		w.binary(addInt, totals, totals, w.do(and, counts, evenBytes))
		w.binary(addInt, totals, totals, w.do(and, w.shifted(shiftRight, counts, 8), evenBytes))
	})
	whole := w.do(addInt, w.do(and, totals, w.bits(0xffff)), w.shifted(shiftRight, totals, 16))
	w.setScalar(w.parameter("result"), w.acrossLanes(addInt, whole))
	w.leave()
}

func writeEmptyColumns(w writer) {
	m, empty, zero := w.argument("m"), w.argument("empty"), w.load(w.bits(0))
	var bits []operand
	for x := 0; x < cellSize; x += w.lanes() {
		bits = append(bits, w.keep(w.pattern(func(lane int) uint32 { return 1 << (x + lane) })))
	}
	w.sweep(maskBytes, lineBytes, []*register{m}, func() {
		line := zero
		for i, place := range w.strip(m, len(bits)) {
			line = w.do(or, line, w.do(and, w.do(equalInt, zero, place), bits[i]))
		}
		w.store32(at(empty, 0), w.acrossLanes(or, line))
		w.advance(empty, 4)
	})
	w.leave()
}

func writeFill(w writer, op operation) {
	const vectors = 8
	plane, where := w.argument("plane"), w.argument("where")
	w.sweep(maskBytes, vectors*w.width(), []*register{plane, where}, func() {
		for _, place := range w.strip(plane, vectors) {
			w.move(place, w.do(op, at(where, place.offset), place))
		}
	})
	w.leave()
}

// matchVectors is how many vectors stay in registers while one plane after another narrows them.
const matchVectors = 8

// match leaves in some vectors only the blocks whose bits in the planes are those of an index.
func (w writer) match(found []*register, planes, index *register) {
	rest := w.load(index)
	w.eachPlane(planes, func(plane *register) {
		ones := w.negative(w.shifted(shiftLeft, rest, 31))
		w.shift(shiftRight, rest, rest, 1)
		for i, place := range w.strip(plane, len(found)) {
			w.binary(clearBits, found[i], w.do(xor, ones, place), found[i])
		}
	})
}

func writeNarrow(w writer) {
	dst, within, planes := w.argument("dst"), w.argument("within"), w.argument("planes_base")
	index, seen := w.everyLane(w.argument("index")), w.load(w.bits(0))
	w.sweep(maskBytes, matchVectors*w.width(), []*register{dst, within, planes}, func() {
		var found []*register
		for _, place := range w.strip(within, matchVectors) {
			found = append(found, w.load(place))
		}
		w.match(found, planes, index)
		for i, place := range w.strip(dst, matchVectors) {
			w.move(place, found[i])
			w.binary(or, seen, seen, found[i])
		}
	})
	w.setScalar(w.parameter("result"), w.acrossLanes(or, seen))
	w.leave()
}

func writeGather(w writer) {
	dst, planes := w.argument("dst"), w.argument("planes_base")
	index, all := w.everyLane(w.argument("index")), w.load(w.bits(1<<32-1))
	w.sweep(maskBytes, matchVectors*w.width(), []*register{dst, planes}, func() {
		var found []*register
		for range matchVectors {
			found = append(found, w.load(all))
		}
		w.match(found, planes, index)
		for i, place := range w.strip(dst, matchVectors) {
			w.move(place, w.do(or, found[i], place))
		}
	})
	w.leave()
}
