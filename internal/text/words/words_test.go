package words

import "testing"

func TestThingsAreCountedAsPeopleCountThem(t *testing.T) {
	for _, c := range []struct{ id, one, single, several string }{
		{"terrace:iron_ingot", "an iron ingot", "1 iron ingot", "3 iron ingots"},
		{"coal", "coal", "1 coal", "3 coal"},
		{"torch:east", "a torch", "1 torch", "3 torches"},
		{"planks", "planks", "1 plank", "3 planks"},
		{"terrace:iron_boots", "iron boots", "1 pair of iron boots", "3 pairs of iron boots"},
		{"baked_potato", "a baked potato", "1 baked potato", "3 baked potatoes"},
		{"brick_stairs", "brick stairs", "1 piece of brick stairs", "3 brick stairs"},
		{"poppy", "a poppy", "1 poppy", "3 poppies"},
		{"cactus", "a cactus", "1 cactus", "3 cacti"},
		{"spyglass", "a spyglass", "1 spyglass", "3 spyglasses"},
		{"glass", "glass", "1 glass", "3 glass"},
		{"day", "a day", "1 day", "3 days"},
	} {
		if one, single, several := One(c.id), Count(1, c.id), Count(3, c.id); one != c.one || single != c.single ||
			several != c.several {
			t.Errorf("%s is %q, %q and %q", c.id, one, single, several)
		}
	}
}
