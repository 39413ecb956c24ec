package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// choose returns yes in the lanes of the mask, and no in the others.
func (k *kernel) choose(mask, yes, no op) op {
	return k.do(k.or, k.do(k.and, mask, yes), k.do(k.andNot, mask, no))
}

// plane works a vector ahead: its long chain of multiplies then overlaps this vector's gradients.
func (k *kernel) plane() op {
	i, j, u, v := k.load(k.ahead[0]), k.load(k.ahead[1]), k.load(k.ahead[2]), k.load(k.ahead[3])
	k.planeLattice(k.next())
	upper := k.negative(k.sub(u, v))
	shift := k.mul(k.add(u, v), k.row(unskew))
	x, z := k.sub(u, shift), k.sub(v, shift)
	seeds := k.field(seed)
	i1, j1 := k.do(k.xor, k.do(build.VPADDD, i, k.row(primeI)), seeds), k.do(build.VPADDD, j, k.row(primeJ))
	i = k.do(k.xor, i, seeds)

	sum := k.add(k.point(k.do(k.xor, i, j), planeGradients, x, z),
		k.point(k.do(k.xor, i1, j1), planeGradients,
			k.sub(x, k.row(oneLessTwoUnskew)), k.sub(z, k.row(oneLessTwoUnskew))))
	// The two triangles swap what they take from x and z: −unskew and 1 − unskew.
	less, more := k.do(k.xor, k.load(k.row(unskew)), k.row(signBit)), k.load(k.row(oneLessUnskew))
	swap := k.do(k.and, upper, k.do(k.xor, less, more))
	return k.add(sum, k.point(k.choose(upper, k.do(k.xor, i, j1), k.do(k.xor, i1, j)), planeGradients,
		k.sub(x, k.do(k.xor, swap, more)), k.sub(z, k.do(k.xor, swap, less))))
}

func (k *kernel) planeLattice(index reg.Register) {
	xs, zs := k.load(element(k.inputs[0], index)), k.load(element(k.inputs[1], index))
	skewed := k.scale(k.do(build.VPADDD, xs, zs), skew)
	for axis, along := range []op{xs, zs} {
		hash, fraction := k.split(k.both(build.VPADDQ, skewed, k.scale(along, across)), primeI+axis)
		build.VMOVUPS(hash, k.ahead[axis])
		build.VMOVUPS(k.float(fraction), k.ahead[2+axis])
	}
}

func (k *kernel) startPlane() {
	for i := range k.ahead {
		k.ahead[i] = build.AllocLocal(k.bytes)
	}
	k.planeLattice(k.index)
}

func (k *kernel) volume() op {
	var position, hashes, fractions [3]op
	for axis := range position {
		position[axis] = k.load(element(k.inputs[axis], k.index))
	}
	turn := k.both(build.VPADDQ,
		k.scale(k.do(build.VPADDD, position[0], position[2]), turnAcross),
		k.scale(position[1], turnUp))
	// Sixteen registers do not hold both lattices, so the second waits on the stack.
	for axis, member := range []int{across, up, across} {
		hash, fraction := k.split(k.both(build.VPSUBQ, turn, k.scale(position[axis], member)), primeI+axis)
		hashes[axis], fractions[axis] = k.spill(hash), k.spill(fraction)
	}
	first := k.spill(k.cubicLattice(k.field(seed), hashes, fractions))
	for axis := range position {
		fraction := k.load(fractions[axis])
		carry := k.do(k.and, k.negative(fraction), k.row(primeI+axis))
		build.VMOVUPS(k.do(build.VPADDD, carry, hashes[axis]), hashes[axis])
		build.VMOVUPS(k.do(k.xor, fraction, k.row(signBit)), fractions[axis])
	}
	return k.add(k.cubicLattice(k.do(k.xor, k.field(seed), k.row(secondSeed)), hashes, fractions), first)
}

func (k *kernel) spill(a op) op {
	place := build.AllocLocal(k.bytes)
	build.VMOVUPS(a, place)
	return place
}

func (k *kernel) cubicLattice(seeds op, hashes, fractions [3]op) op {
	var d, size [3]op
	hash := seeds
	for axis := range d {
		d[axis] = k.sub(k.float(k.load(fractions[axis])), k.row(half))
		hash = k.do(k.xor, hash, hashes[axis])
	}
	nearest := k.point(hash, volumeGradients, d[:]...)
	for axis := range d {
		size[axis] = k.do(k.and, d[axis], k.row(sizeBits))
	}
	// Ties go to the lower axis.
	third := k.negative(k.sub(k.do(build.VMAXPS, size[0], size[1]), size[2]))
	second := k.do(k.andNot, third, k.negative(k.sub(size[0], size[1])))
	notFirst := k.do(k.or, second, third)
	for axis, mask := range []op{notFirst, second, third} {
		keep := k.and
		if axis == 0 {
			keep = k.andNot
		}
		below := k.negative(d[axis])
		stride := k.do(build.VPSUBD, k.do(k.xor, below, k.row(primeI+axis)), below)
		moved := k.do(build.VPADDD, k.do(keep, mask, stride), hashes[axis])
		seeds = k.do(k.xor, seeds, moved)
		d[axis] = k.sub(d[axis], k.do(keep, mask, k.do(k.or, k.do(k.and, d[axis], k.row(signBit)), k.row(one))))
	}
	return k.add(nearest, k.point(seeds, volumeGradients, d[:]...))
}
