package main

// plane works a vector ahead: its long chain of multiplies then overlaps this vector's gradients.
func (k *noiseKernel) plane() operand {
	i, j, u, v := k.load(k.ahead[0]), k.load(k.ahead[1]), k.load(k.ahead[2]), k.load(k.ahead[3])
	k.planeLattice(k.next())
	upper := k.negative(k.sub(u, v))
	shift := k.mul(k.add(u, v), k.row(unskew))
	x, z := k.sub(u, shift), k.sub(v, shift)
	seeds := k.fields[seed]()
	i1, j1 := k.do(xor, k.do(addInt, i, k.row(primeI)), seeds), k.do(addInt, j, k.row(primeJ))
	i = k.do(xor, i, seeds)

	sum := k.add(k.point(k.do(xor, i, j), x, z),
		k.point(k.do(xor, i1, j1),
			k.sub(x, k.row(oneLessTwoUnskew)), k.sub(z, k.row(oneLessTwoUnskew))))
	// The two triangles swap what they take from x and z: −unskew and 1 − unskew.
	near, far := k.do(xor, k.row(unskew), k.row(signBit)), k.load(k.row(oneLessUnskew))
	swap := k.do(and, upper, k.do(xor, near, far))
	return k.add(sum, k.point(k.choose(upper, k.do(xor, i, j1), k.do(xor, i1, j)),
		k.sub(x, k.do(xor, swap, far)), k.sub(z, k.do(xor, swap, near))))
}

func (k *noiseKernel) planeLattice(index *register) {
	xs, zs := k.load(k.input(0, index)), k.load(k.input(1, index))
	skewed := k.scale(k.do(addInt, xs, zs), skew)
	for axis, along := range []operand{xs, zs} {
		hash, fraction := k.split(k.both(add64, skewed, k.scale(along, across)), primeI+axis)
		k.move(k.ahead[axis], hash)
		k.move(k.ahead[2+axis], k.float(fraction))
	}
}

func (k *noiseKernel) startPlane() {
	k.prepare(planeGradients, 2, seed, across, skew)
	for i := range k.ahead {
		k.ahead[i] = k.local()
	}
	k.planeLattice(k.index)
}

func (k *noiseKernel) startVolume() {
	k.prepare(volumeGradients, 3, seed, across, up, turnAcross, turnUp)
}

func (k *noiseKernel) volume() operand {
	var position, hashes, fractions [3]operand
	for axis := range position {
		position[axis] = k.load(k.input(axis, k.index))
	}
	turn := k.both(add64,
		k.scale(k.do(addInt, position[0], position[2]), turnAcross),
		k.scale(position[1], turnUp))
	// Sixteen registers do not hold both lattices, so the second waits on the stack.
	for axis, member := range []int{across, up, across} {
		hash, fraction := k.split(k.both(sub64, turn, k.scale(position[axis], member)), primeI+axis)
		hashes[axis], fractions[axis] = k.spill(hash), k.spill(fraction)
	}
	first := k.spill(k.cubicLattice(k.fields[seed](), hashes, fractions))
	for axis := range position {
		fraction := k.load(fractions[axis])
		carry := k.do(and, k.negative(fraction), k.row(primeI+axis))
		k.move(hashes[axis], k.do(addInt, carry, hashes[axis]))
		k.move(fractions[axis], k.do(xor, fraction, k.row(signBit)))
	}
	return k.add(k.cubicLattice(k.do(xor, k.fields[seed](), k.row(secondSeed)), hashes, fractions), first)
}

func (k *noiseKernel) cubicLattice(seeds operand, hashes, fractions [3]operand) operand {
	var d, size [3]operand
	hash := seeds
	for axis := range d {
		d[axis] = k.sub(k.float(k.load(fractions[axis])), k.row(half))
		hash = k.do(xor, hash, hashes[axis])
	}
	nearest := k.point(hash, d[:]...)
	for axis := range d {
		size[axis] = k.do(and, d[axis], k.row(sizeBits))
	}
	// Ties go to the lower axis.
	third := k.negative(k.sub(k.do(maxFloat, size[0], size[1]), size[2]))
	second := k.do(clearBits, third, k.negative(k.sub(size[0], size[1])))
	notFirst := k.do(or, second, third)
	for axis, mask := range []operand{notFirst, second, third} {
		keep := and
		if axis == 0 {
			keep = clearBits
		}
		below := k.negative(d[axis])
		stride := k.do(subInt, k.do(xor, below, k.row(primeI+axis)), below)
		moved := k.do(addInt, k.do(keep, mask, stride), hashes[axis])
		seeds = k.do(xor, seeds, moved)
		d[axis] = k.sub(d[axis], k.do(keep, mask, k.do(or, k.do(and, d[axis], k.row(signBit)), k.row(one))))
	}
	return k.add(nearest, k.point(seeds, d[:]...))
}
