package terrain

import (
	"maps"
	"slices"
	"sync"
)

// Forms returns the name of each shape that a [Design] can have: first "cube", and then the rest in order.
func Forms() []string {
	names := slices.Sorted(maps.Keys(designForms()))
	return slices.Insert(slices.DeleteFunc(names, func(name string) bool { return name == "cube" }), 0, "cube")
}

// definedShapes has the forms that a [Definition] can have too.
var definedShapes = map[string]Shape{"cube": ShapeCube, "glass": ShapePane, "plant": ShapePlant, "slab": ShapeSlab}

// designForms lends mods the poses, traits and behaviours of built-in blocks. Worlds save the words of these states.
var designForms = sync.OnceValue(func() map[string]form {
	herb, mat := plant("", 0), extent(0, 0, 0, 16, 1, 16)
	tall := herb.does("tall")
	forms := map[string]form{
		"banner": banners, "bars": bars, "bed": beds, "button": buttons, "candle": candles, "carpet": carpets,
		"door": doors, "fence": fences, "gate": gates, "layers": layers, "lever": levers, "pane": panes,
		"plate": plates, "sign": signs, "stairs": stairs, "trapdoor": trapdoors, "vine": creepers, "wall": walls,

		"half":          slabs.lacking(Stackable), // two would become their stuff, and a mod's block has none
		"hanging_plant": only(herb.growing(Pose{Mount: OnCeiling})),
		"ladder":        ladders(),
		"lantern":       lanterns(shaped(ShapeFitting), own),
		"leaves":        only(foliage("", 0)),
		"lily_pad":      only(shaped(ShapeLace).as(solid(mat)).placed(PlacedAfloat)),
		"log":           rock("", 0).lying(whole),
		"rail":          tracks("planks"),
		"rod":           shaped(ShapeFitting).pointing(solidModel(centred(own, 4, 0, 1), centred(own, 2, 1, 16))),
		"tall_plant":    states(only(tall, tall.growing(Pose{Upper: true}))),
		"torch":         torches(shaped(ShapeTorch)),
	}
	for name, shape := range definedShapes {
		forms[name] = only(Definition{Shape: shape}.row())
	}
	return forms
})

// lacking returns the form without some traits.
func (f form) lacking(traits Traits) form {
	f = slices.Clone(f)
	for i := range f {
		f[i].Traits &^= traits
	}
	return f
}
