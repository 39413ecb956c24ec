package hills2

import "terrace.example/terrace/internal/land/formula"

// A river runs where a noise is near zero, in a valley that is cut down to the base. Water is level, so it stands at
// the highest tread of a staircase that is under the base, and falls wherever the base passes a step. The steps grow
// by four metres each: the treads are at 0, 4, 12, 24, 40 and so on.

// The spacings of the octaves of rivers and streams. Near zero, a quarter of its spacing takes an octave to metres.
const riverSpacing, streamSpacing = 8400, 2800

// coastalPlain is how far the continent's octave rises before the base leaves the sea's level.
const coastalPlain = 0.24

// stairs returns how many steps are under a height, with a fraction for the way to the next.
func stairs(base value) value { return base.AtLeast(0).Line(0.5, 0.25).Root().Shift(-0.5) }

// tread returns the height that a whole number of steps reach.
func tread(steps value) value { return steps.Times(steps.Line(2, 2)) }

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
	upland := r.interior.Ramp(0, 1.5).Times(r.continent.Ramp(coastalPlain, 0.55))
	base := upland.Times(r.massif.Times(r.massif).Between(72, 330))
	steps := stairs(base)
	whole := steps.Floor()
	along := steps.Minus(whole)

	// These are about the metres to the middle of a river, and to the edge of a basin that holds lakes.
	meander, offshore := r.knolls.Scale(30).PlusScaled(r.humps, 5), r.inland.Ramp(-0.02, -0.12).Scale(400)
	river := meander.PlusScaled(r.course, riverSpacing/4).Abs().Plus(offshore)
	stream := meander.PlusScaled(r.streams, streamSpacing/4).Abs().Plus(offshore)
	basin := r.lakes.Line(-620, 400)
	basin = basin.PlusScaled(r.massif.Ramp(0.02, 0.42), 640).PlusScaled(r.arid(), 300)

	// A river narrows to its spring in the mountains. A stream rises within a walk of the river that it joins.
	river = river.Minus(upland.Between(21, 12)).PlusScaled(r.massif.Ramp(0.4, 0.75), 22)
	spring := r.course.Abs().Ramp(0.2, 0.75).Max(r.massif.Ramp(0.1, 0.4))
	stream = stream.PlusScaled(spring.Ramp(0, 0.4), 9).Shift(-5.5).PlusScaled(r.arid(), 12)
	// A lake keeps to the middle of a tread, and away from the sea.
	lake := basin.PlusScaled(along.Shift(-0.4).Abs().Ramp(0.25, 0.5), 260).PlusScaled(r.continent.Ramp(0.55, 0.4), 400)
	shore := river.Min(stream).Min(lake.PlusScaled(r.knolls, 44).PlusScaled(r.humps, 12).Shift(16))

	// Below a fall the banks rise to the level above it, which makes a gorge.
	gorge := along.Ramp(0.6, 0.98).Times(shore.PlusScaled(r.lumps, 4).Ramp(2, 34))
	bank := tread(whole).PlusProduct(whole.Line(4, 4), gorge).Shift(0.7)
	bank = bank.PlusProduct(shore.Ramp(0, 22), r.humps.Line(0.9, 2.3))

	// A valley has spurs and coves, and in the badlands it is a canyon. Past its spring, it fades.
	perWidth := r.badlands().Between(1.0/380, 1.0/120).Times(r.knolls.Line(0.22, 1).PlusScaled(r.humps, 0.05))
	valley := river.Min(lake).Times(perWidth).Ramp(0.01, 1).Toward(r.Constant(1), r.massif.Ramp(0.6, 0.85))
	valley = valley.Times(stream.Times(perWidth).Ramp(0.01, 0.55).Toward(r.Constant(1), spring.Ramp(0.25, 1)))
	return waters{base: base, shore: shore, bank: bank, valley: valley}
}

// cut returns the ground with the valleys cut into it.
func (w waters) cut(ground value) value { return ground.Min(w.bank).Toward(ground, w.valley) }

// bankReach is the greatest shore at which a river or a lake changes the ground.
const bankReach = 14

// channel is what a river or a lake makes of a column.
type channel struct {
	// These are heights. Caves must stay under theirs, or they would open on the water.
	ground, water, caves value
	// falling is true in the sheet of a waterfall, and near within reach of the water.
	falling, near formula.Condition
}

// noChannel is for the columns that are far from any river or lake.
func (s *sculptor) noChannel(in [measures]value) channel {
	zero := s.Constant(0)
	return channel{ground: in[height], water: zero, caves: in[height], falling: zero.Negative(), near: zero.Negative()}
}

// cutChannel gives a column its water. Its neighbours are some metres away.
func (s *sculptor) cutChannel(in [measures]value, metres float32) channel {
	// The base of the next column is within this of ours.
	change := in[baseSlope].Scale(mul(1.6, metres))
	level := waterLevel(in[base])
	lowestBeside, highestBeside := waterLevel(in[base].Minus(change)), waterLevel(in[base].Plus(change))

	// At a step, the upper water goes right down to the lower one's bed.
	bed := lowestBeside.Plus(in[shore].Line(0.3, -1.1).Max(in[gully].Line(3, -9)).AtMost(-1.1)).Min(in[height])
	// A bank is never lower than the water beside it, unless that is the sea.
	bank := highestBeside.Below(0.5).Choose(in[height], in[height].Max(highestBeside))
	within, near := in[shore].Negative(), in[shore].Below(bankReach)
	return channel{
		ground:  within.Choose(bed, near.Choose(bank, in[height])),
		water:   within.Choose(level, s.Constant(0)),
		falling: within.And(lowestBeside.Minus(level).Negative()),
		near:    near,
		caves:   near.Choose(waterLevel(in[base].PlusScaled(change, -3)).Shift(-14), in[height]),
	}
}
