package hills2

// A river runs where a noise is near zero, in a valley that is cut down to the base. Water is level, so it stands at
// the highest tread of a staircase that is under the base, and falls wherever the base passes a step. The steps grow
// by a metre each: the treads are at 0, 1, 3, 6, 10 and so on.

// coastalPlain is how far the continent's octave rises before the base leaves the sea's level.
const coastalPlain = 0.24

// stairs returns how many steps are under a height, with a fraction for the way to the next.
func stairs(base value) value { return base.AtLeast(0).Line(2, 0.25).Root().Shift(-0.5) }

// tread returns the height that a whole number of steps reach.
func tread(steps value) value { return steps.Times(steps.Line(0.5, 0.5)) }

// waterLevel returns the height of the water where the base has some height.
func waterLevel(base value) value { return tread(stairs(base).Floor()) }

// waters is the rivers and the lakes.
type waters struct {
	// base and shore are the measures of those names.
	base, shore value
	// bank is the height of the valley's floor, and valley how much of the land above that is left, from 0 to 1.
	bank, valley value
}

func (r *relief) waters() waters {
	upland := r.continent.Ramp(coastalPlain, 1.3)
	base := upland.Scale(105).PlusProduct(r.massif, r.continent.Ramp(coastalPlain, 0.7).Scale(240))
	steps := stairs(base)
	whole := steps.Floor()
	along := steps.Minus(whole)

	// These are about the metres to the middle of a river, and to the edge of a basin that holds lakes.
	course := r.octave(r.bent, "rivers", 5200).PlusScaled(r.knolls, 0.02).PlusScaled(r.humps, 0.003)
	river := course.Abs().Scale(1700)
	basin := r.octave(r.bent, "lakes", 2100).PlusScaled(r.knolls, 0.1).PlusScaled(r.humps, 0.025).Line(-620, 375)
	basin = basin.PlusScaled(r.massif.Ramp(0.25, 0.7), 330).PlusScaled(r.arid(), 260)

	// A river narrows to its spring in the mountains, and a lake keeps to the middle of a tread.
	halfWidth := upland.Between(15, 9).PlusScaled(r.massif.Ramp(0.45, 0.8), -16)
	lake := basin.PlusScaled(along.Shift(-0.4).Abs().Ramp(0.2, 0.45), 150).PlusScaled(whole.Ramp(1, 0), 60)
	shore := river.Minus(halfWidth).Min(lake)

	// Below a fall the banks rise to the level above it, which makes a gorge.
	bank := tread(whole).PlusProduct(whole.Shift(1), along.Ramp(0.62, 0.97)).Shift(0.7)
	bank = bank.PlusProduct(shore.Ramp(0, 22), r.humps.Line(0.9, 2.3))

	// A valley is wide among mountains, and a canyon in the badlands. Past the spring it climbs to a pass.
	width := r.massif.Between(330, 1500).Toward(r.Constant(120), r.badlands().Times(r.massif.Ramp(0.35, 0)))
	across := river.Minus(halfWidth).Min(basin).Shift(-4).Over(width).Clamp(0, 1)
	// Its sides are more nearly straight than a smooth ramp's.
	valley := across.Ramp(0, 1).Toward(across.Times(across.Line(-1, 2)), r.massif.Between(0.25, 0.6))
	valley = valley.Toward(r.Constant(1), r.massif.Ramp(0.66, 1.08))
	return waters{base: base, shore: shore, bank: bank, valley: valley}
}

// cut returns the ground with the valleys cut into it.
func (w waters) cut(ground value) value { return ground.Min(w.bank).Toward(ground, w.valley) }

// bankReach is the greatest shore at which a river or a lake changes the ground.
const bankReach = 14

// channel is what a river or a lake makes of a column. All but falling are heights.
type channel struct {
	ground, water value
	// falling is below zero in the sheet of a waterfall.
	falling value
	// caves must stay under this, or they would open on the water.
	caves value
}

// cutChannel gives a column its water. Its neighbours are some metres away.
func (s *sculptor) cutChannel(in [measures]value, metres float32) channel {
	// The base of the next column is within this of ours.
	change := in[baseSlope].Scale(mul(1.6, metres))
	level := waterLevel(in[base])
	lowestBeside, highestBeside := waterLevel(in[base].Minus(change)), waterLevel(in[base].Plus(change))

	// At a step, the upper water goes right down to the lower one's bed.
	bed := lowestBeside.Plus(in[shore].Line(0.3, -1.1).Clamp(-9, -1.1)).Min(in[height])
	// A bank is never lower than the water beside it, unless that is the sea.
	bank := highestBeside.Shift(-0.5).IfNegative(in[height], in[height].Max(highestBeside))
	far := s.Constant(bankReach).Minus(in[shore])
	return channel{
		ground:  in[shore].IfNegative(bed, far.IfNegative(in[height], bank)),
		water:   in[shore].IfNegative(level, s.Constant(0)),
		falling: in[shore].Max(lowestBeside.Minus(level)),
		caves:   far.IfNegative(in[height], waterLevel(in[base].PlusScaled(change, -3)).Shift(-12)),
	}
}
