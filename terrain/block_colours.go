package terrain

// dyes gives each colour as it comes out in wool, concrete, terracotta and glass.
var dyes = []struct {
	name                              string
	wool, concrete, terracotta, glass uint32
}{
	{"white", 0xeceae4, 0xd4d8d9, 0xd2b4a2, 0xf2f4f4},
	{"light_grey", 0xa0a09a, 0x82827a, 0x886c62, 0x9c9c9c},
	{"grey", 0x4e5256, 0x3a3e42, 0x3e2e26, 0x505050},
	{"black", 0x1e1e22, 0x111318, 0x281a14, 0x1c1c1c},
	{"brown", 0x74492a, 0x623e22, 0x503626, 0x684e34},
	{"red", 0xb02e26, 0x922424, 0x904030, 0xb03430},
	{"orange", 0xee7a1a, 0xe06408, 0xa45628, 0xdc8034},
	{"yellow", 0xf5c92c, 0xf0b018, 0xbc8626, 0xe6e038},
	{"lime", 0x76bb22, 0x60a81c, 0x687836, 0x80cc20},
	{"green", 0x4a7024, 0x4a5e26, 0x4e562c, 0x628034},
	{"cyan", 0x1a8e96, 0x18788a, 0x585c5c, 0x4a849c},
	{"light_blue", 0x4ab0dc, 0x288cc8, 0x726e8c, 0x689cd8},
	{"blue", 0x3440a2, 0x2e3292, 0x4c3e5c, 0x364eb4},
	{"purple", 0x7a2eac, 0x66229e, 0x784858, 0x8040b4},
	{"magenta", 0xc048b6, 0xaa34a0, 0x965a6e, 0xb44ed4},
	{"pink", 0xee92b0, 0xd66890, 0xa45050, 0xf084a8},
}

// woolOf returns the name of a colour's wool. That of white is plain wool.
func woolOf(dye string) string {
	if dye == dyes[0].name {
		return "wool"
	}
	return dye + "_wool"
}

// addColours lists one kind at a time, so that each makes a row of sixteen in the palette.
func (t *table) addColours() {
	for _, d := range dyes {
		t.add(CategoryColour, cube(woolOf(d.name), MaterialCloth, d.wool))
	}
	for _, d := range dyes {
		t.addForm(d.name+"_carpet", carpets, woolOf(d.name))
	}
	for _, d := range dyes {
		t.add(CategoryColour, rock(d.name+"_concrete", d.concrete))
	}
	for _, d := range dyes {
		t.add(CategoryColour, cube(d.name+"_powder", MaterialSand, d.wool).does("falling"))
	}
	for _, d := range dyes {
		t.add(CategoryColour, rock(d.name+"_terracotta", d.terracotta))
	}
	for _, d := range dyes {
		t.add(CategoryColour, rock(d.name+"_faience", d.wool).fronted(whole)...)
	}
	for _, d := range dyes {
		t.add(CategoryColour, row(d.name+"_glass", ShapePane, MaterialGlass, d.glass))
	}
	for _, d := range dyes {
		t.addForm(d.name+"_pane", panes, d.name+"_glass")
	}
	for _, d := range dyes {
		t.addForm(d.name+"_banner", banners, woolOf(d.name))
	}
	t.add(CategoryColour, rock("terracotta", 0xb06a48))
	t.addForm("pane", panes, "glass")
}
