package terrain

// woods gives the start of each wood's names, and its colours. Oak's names have no prefix.
var woods = []struct {
	prefix       string
	bark, timber uint32
}{
	{"", 0x664b2e, 0xb58d56},
	{"birch_", 0xcfcbbd, 0xd6c28c},
	{"spruce_", 0x43301c, 0x7c5b35},
	{"dark_", 0x3e301d, 0x5e4228},
	{"jungle_", 0x5a4820, 0xa87a55},
	{"acacia_", 0x6a635a, 0xb0603a},
	{"mangrove_", 0x54432c, 0x7c3a33},
	{"cherry_", 0x3c242e, 0xe2b3ac},
	{"pale_", 0x5c5350, 0xe4dbd8},
	{"bamboo_", 0x80903a, 0xc6b052},
	{"ember_", 0x5e1c22, 0x6e3449},
	{"teal_", 0x3a3c50, 0x2e6e68},
}

func (t *table) addWoods() {
	for _, w := range woods {
		planks := w.prefix + "planks"
		t.addWood(logs(w.prefix+"log", w.bark)...)
		t.addWood(cube(w.prefix+"bark", MaterialWood, w.bark).lying(whole)...)
		t.addWood(cube(w.prefix+"beam", MaterialWood, w.timber).lying(whole)...)
		t.addWood(cube(w.prefix+"timber", MaterialWood, w.timber).lying(whole)...)
		t.addWood(cube(planks, MaterialWood, w.timber))
		t.cut(planks)
		t.addForm(w.prefix+"fence", fences, planks)
		t.addForm(w.prefix+"gate", gates, planks)
		t.addForm(w.prefix+"door", doors, planks)
		t.addForm(w.prefix+"trapdoor", trapdoors, planks)
		t.addForm(w.prefix+"sign", signs, planks)
		t.addForm(w.prefix+"button", buttons, planks)
		t.addForm(w.prefix+"plate", plates, planks)
	}
	t.add(CategoryWood, logs("giant_log", 0x7e442c)...)
	t.add(CategoryWood, cube("bamboo_parquet", MaterialWood, 0xc0ac50))
	t.cut("bamboo_parquet")
}

// logs returns the states of a tree's wood.
func logs(name string, rgb uint32) []BlockInfo {
	return cube(name, MaterialWood, rgb).does("bearing").lying(whole)
}

// addWood lists a block, unless hills needed it earlier.
func (t *table) addWood(rows ...BlockInfo) {
	if _, listed := t.byName[rows[0].Name]; !listed {
		t.add(CategoryWood, rows...)
	}
}
