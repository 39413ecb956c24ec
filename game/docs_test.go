package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/internal/testkit/golden"
	"terrace.example/terrace/terrain"
)

func TestDocsListEveryBlockItemAndRecipe(t *testing.T) {
	c := BuiltIn()
	all := familiesOf(c)
	golden.CheckSection(t, "../docs/reference.md", all.table()+blockTables(c, all)+itemTable(c)+recipeTables(c, all))
}

// unlessZero leaves a table's cell empty for none.
func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

// family is a word that stands for each of some prefixes.
type family struct {
	word     string
	prefixes []string
}

type families []family

// familiesOf finds each family by a kind of block that only its members come in.
func familiesOf(c *Catalogue) (all families) {
	kinds := [][2]string{{"WOOD", "gate"}, {"STONE", "wall"}, {"COLOUR", "concrete"}, {"AGE", "copper_grate"}}
	for _, kind := range kinds {
		f := family{word: kind[0]}
		for _, name := range c.namesLike("", func(*Item) bool { return true }) {
			if prefix, ok := strings.CutSuffix(name, kind[1]); ok && (prefix == "" || strings.HasSuffix(prefix, "_")) {
				f.prefixes = append(f.prefixes, prefix)
			}
		}
		all = append(all, f)
	}
	return all
}

// covers reports whether every member of the family has a block whose name ends so.
func (f family) covers(ending string) bool {
	return !slices.ContainsFunc(f.prefixes, func(prefix string) bool {
		_, exists := terrain.BlockNamed(prefix + ending)
		return !exists && prefix+ending != "white_wool"
	})
}

// member returns the family that a name belongs to, and its prefix there.
func (all families) member(name string) (family, string, bool) {
	for _, f := range all {
		for _, prefix := range f.prefixes {
			if ending, ok := strings.CutPrefix(name, prefix); ok && f.covers(ending) {
				return f, prefix, true
			}
		}
	}
	return family{}, "", false
}

// general returns a name with its family's word in place of its prefix.
func (all families) general(name string) string {
	if f, prefix, ok := all.member(name); ok {
		return f.word + "_" + strings.TrimPrefix(name, prefix)
	}
	return name
}

func (all families) table() string {
	text := "\n## Families\n\n| word | stands for |\n|---|---|\n"
	for _, f := range all {
		var members []string
		for _, prefix := range f.prefixes {
			members = append(members, cmp.Or(strings.TrimSuffix(prefix, "_"), "*nothing*"))
		}
		text += fmt.Sprintf("| `%s` | %s |\n", f.word, strings.Join(members, ", "))
	}
	return text
}

// statesOf lists the words that may follow a block's name.
func statesOf(b terrain.Block) string {
	var words []string
	for state := range b.States() {
		for word := range strings.SplitSeq(state.Info().State, ",") {
			if word != "" && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return strings.Join(words, ", ")
}

// blockFacts returns the cells of a block's row after its name.
func blockFacts(c *Catalogue, b terrain.Block) string {
	row := c.diggingRow(b)
	gives := cmp.Or(row.Gives, "itself")
	if found := findsIn(b); found != nil {
		var chances []string
		for _, f := range found {
			chances = append(chances, f.item)
		}
		gives = "sometimes " + strings.Join(chances, ", ")
		if len(chances) == 0 {
			gives = "nothing"
		}
	}
	if h, isCrop := harvests[b.Info().Name]; isCrop {
		gives = fmt.Sprintf("%s; %d to %d when ripe", c.ShortName(gives), h.least, h.most)
	}
	if prize, hides := prizes[b.Info().Name]; hides {
		gives += fmt.Sprintf("; 1 in %d that nobody placed gives a %s too", prize.oneIn, prize.item)
	}
	digging := fmt.Sprintf("%g | %s | %s | %s", float64(row.Ticks)/20, toolNames[row.Tool], c.Wants(b, ""), gives)
	if b.Shape() == terrain.ShapeLiquid {
		digging = " |  |  | "
	}
	return fmt.Sprintf("%s | %s | %s", statesOf(b), digging, unlessZero(int(b.Info().Light)))
}

// blockTables has a table for each category, in which blocks that differ only in name share a row.
func blockTables(c *Catalogue, all families) string {
	text := "\n## Blocks\n"
	for category, heading := range []string{
		terrain.CategoryGround: "Ground", terrain.CategoryPlants: "Plants", terrain.CategoryWood: "Wood",
		terrain.CategoryStone: "Stone", terrain.CategoryMetal: "Metal", terrain.CategoryColour: "Colours",
		terrain.CategoryLights: "Lights", terrain.CategoryFurniture: "Furniture",
	} {
		if heading == "" {
			continue
		}
		var rows []string
		names := map[string][]string{}
		for _, item := range c.Items() {
			if item.Block.Info().Category != terrain.Category(category) {
				continue
			}
			facts, name := blockFacts(c, item.Block), "`"+all.general(item.Block.Info().Name)+"`"
			if names[facts] == nil {
				rows = append(rows, facts)
			}
			if !slices.Contains(names[facts], name) {
				names[facts] = append(names[facts], name)
			}
		}
		text += "\n### " + heading + "\n\n" +
			"| blocks | other states | seconds by hand | faster with | needs | gives | light |\n" +
			"|---|---|---|---|---|---|---|\n"
		for _, facts := range rows {
			text += fmt.Sprintf("| %s | %s |\n", strings.Join(names[facts], ", "), facts)
		}
	}
	const paints = "\n### Paints\n\nThere are %d, from `%v` to `%v`. They differ only in colour.\n"
	return text + fmt.Sprintf(paints, terrain.Paints, terrain.Paint(0), terrain.Paint(terrain.Paints-1))
}

func itemTable(c *Catalogue) string {
	text := "\n## Items\n\n| item | in a slot | uses | digs times faster | damage | armour, % | food | fuel |\n"
	text += strings.Repeat("|---", 8) + "|\n"
	for _, item := range c.Items() {
		if item.Block != terrain.Air {
			continue
		}
		speed, damage := 0, 0
		if item.Tool != NoTool && item.Tier != Hand {
			speed, damage = int(item.grade().speed), item.Damage()
		}
		text += fmt.Sprintf("| `%s` | %d |", c.ShortName(item.Name), item.StackLimit())
		for _, n := range []int{item.Uses(), speed, damage, int(item.Armour), int(item.Food), int(item.Fuel)} {
			text += " " + unlessZero(n) + " |"
		}
		text += "\n"
	}
	return text
}

func listed(amounts []Amount) string {
	var words []string
	for _, amount := range amounts {
		words = append(words, amount.String())
	}
	return strings.Join(words, ", ")
}

// recipeRow returns a recipe's row, and one that would do for the rest of its family too.
func recipeRow(r Recipe, all families) (own, general string) {
	format := func(r Recipe) string { return fmt.Sprintf("| %v | %s | %s |\n", r.Makes, listed(r.From), r.Station) }
	f, prefix, ok := all.member(r.Makes.Item)
	if !ok {
		return format(r), format(r)
	}
	general = format(r.renamed(func(name string) string {
		switch ending, prefixed := strings.CutPrefix(name, prefix); {
		case name+"_" == prefix:
			return f.word
		case prefixed && f.covers(ending):
			return f.word + "_" + ending
		case prefix+name == "white_wool":
			return f.word + "_wool"
		}
		return name
	}))
	for _, dye := range dyes {
		if dye.colour+"_" == prefix {
			general = strings.Replace(general, ", "+listed(dye.from)+" | "+workbench, ", its dye | "+workbench, 1)
		}
	}
	return format(r), general
}

func recipeTables(c *Catalogue, all families) string {
	sharing := map[string]int{}
	var rows [][2]string
	for _, r := range c.Recipes() {
		own, general := recipeRow(r.renamed(c.ShortName), all)
		rows = append(rows, [2]string{own, general})
		sharing[general]++
	}
	text := "\n## Recipes\n\n| makes | from | near a |\n|---|---|---|\n"
	for _, row := range rows {
		switch own, general := row[0], row[1]; {
		case sharing[general] == 1:
			text += own
		case !strings.Contains(text, general):
			text += general
		}
	}
	text += "\n### Dyes\n\n| colour | its dye |\n|---|---|\n"
	for _, dye := range dyes {
		text += fmt.Sprintf("| %s | %s |\n", dye.colour, listed(dye.from))
	}
	return text
}
