package texture

// saplingLooks has the saplings that do not look like the plain one in another colour.
func saplingLooks() map[string]look {
	return map[string]look{
		"spruce_sapling": flat(coneSapling.plain), "giant_sapling": flat(coneSapling.plain),
		"birch_sapling": flat(paleSapling.plain), "aspen_sapling": flat(paleSapling.plain),
		"palm_sapling": flat(frondSapling.plain), "jungle_sapling": flat(frondSapling.plain),
		"acacia_sapling": flat(flatSapling.plain), "willow_sapling": flat(weepingSapling.plain),
	}
}

var coneSapling = drawing{
	2: "       4",
	"       43",
	"      4532",
	"     443322",
	"      3321",
	"     454332",
	"    44333222",
	"     233221",
	"    45443332",
	"   4433323222",
	"  43 32Hh2 221",
	"       Hh",
	"       Hh",
	"       Hh",
}

var paleSapling = drawing{
	1: "       44",
	"      4543",
	"     443433",
	"     34w332",
	"    45 w 432",
	"    433w3432",
	"     32wW22",
	"    43 kW 43",
	"    32wwWW32",
	"       wW",
	"       wk",
	"       wW",
	"       kW",
	"       wW",
	"       wW",
}

var frondSapling = drawing{
	2: "    44    44",
	"   4 44  43 3",
	"      4443",
	"   44453344433",
	"  43  3Hh32  32",
	"  3  32Hh 32  2",
	"     3 hH  2",
	"     2 Hh  2",
	"       hH",
	"      Hh",
	"      hH",
	"      Hh",
	"      hH",
	"      Hh",
}

var flatSapling = drawing{
	4: "        45443",
	"      44343332",
	"  4543  22h22",
	" 433332  Hh",
	"   2h2  Hh",
	"    Hh Hh",
	"     HHh",
	"      Hh",
	"       Hh",
	"       Hh",
	"       Hh",
	"       Hh",
}

var weepingSapling = drawing{
	3: "      4454",
	"    44433433",
	"   4343Hh3232",
	"   4 3 Hh 3 2",
	"   3 4 Hh 2 3",
	"   4 3 Hh 3 2",
	"   3 2 Hh 2 2",
	"   2   Hh 2",
	"   2   Hh",
	"       Hh",
	"       Hh",
	"       Hh",
	"       Hh",
}
