package hills2

// arid is 1 in deserts and badlands, and 0 well outside them. Its edges are those of their rows in the table of biomes.
func (b *broad) arid() value { return b.warmth.Ramp(0.2, 0.3).Times(b.damp.Ramp(-0.06, -0.2)) }

// badlands is 1 in those, and 0 elsewhere.
func (b *broad) badlands() value { return b.arid().Times(b.oddness.Ramp(-0.02, 0.14)) }

// drylands adds dunes to the deserts, and tablelands to the badlands.
func (r *relief) drylands(rise value) value {
	tableland := r.groves.PlusScaled(r.knolls, 0.3).PlusScaled(r.lumps, 0.025).Ramp(-0.35, 0.4)
	rise = rise.PlusProduct(r.badlands(), tableland.Scale(88))

	const duneLength = 115
	if duneLength < 3*r.spacing {
		return rise
	}
	// The wind always blows the same way. Whole numbers of dunes cross each square of 512 m, so no border shows.
	u, v := r.here.Within(9)
	downwind := u.Scale(4).PlusScaled(v, 2).PlusScaled(r.knolls, 0.65).PlusScaled(r.humps, 0.1)
	along := downwind.Minus(downwind.Floor())
	// A dune has a long back, a sharp crest and a steep face.
	dune := along.Scale(1 / 0.72).Min(along.Line(-1/0.28, 1/0.28))
	dune = dune.Times(dune.Between(0.45, 1))
	sandy := r.arid().Times(r.oddness.Ramp(0, -0.14)).Times(r.massif.Ramp(0.3, 0.05))
	return rise.PlusProduct(dune.Times(sandy), r.groves.Line(-8, 13))
}

// mesaCliffs turns the slopes of the badlands into cliffs with benches between them, above the rivers' banks.
func (r *relief) mesaCliffs(ground, bank value) value {
	const storey = 30
	storeys := ground.Scale(1.0 / storey)
	whole := storeys.Floor()
	part := storeys.Minus(whole)
	// A bench rises gently, then in a slope of fallen rock, and then in a cliff.
	stepped := whole.PlusScaled(part, 0.1).PlusScaled(part.Ramp(0.15, 0.75), 0.3).PlusScaled(part.Ramp(0.6, 0.76), 0.6)
	return ground.Toward(stepped.Scale(storey).Max(ground.Min(bank)), r.badlands().Times(ground.Minus(bank).Ramp(1, 9)))
}
