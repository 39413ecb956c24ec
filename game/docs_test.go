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
	golden.CheckSection(t, "../docs/reference.md", blockTable(c)+itemTable(c)+recipeTable(c))
}

// unlessZero leaves a table's cell empty for none.
func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

// statesOf lists the words that may follow a block's name.
func statesOf(name string) (words []string) {
	for b := range terrain.Block(terrain.BlockCount()) {
		for word := range strings.SplitSeq(b.Info().State, ",") {
			if b.Info().Name == name && word != "" && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

func blockTable(c *Catalogue) string {
	text := "\n## Blocks\n\n| block | other states | seconds by hand | faster with | needs | gives | light |\n" +
		"|---|---|---|---|---|---|---|\n"
	paints := 0
	for _, item := range c.Items() {
		if strings.HasPrefix(item.Name, "paint_") {
			paints++
		}
		if item.Block == terrain.Air || paints > 1 && strings.HasPrefix(item.Name, "paint_") {
			continue
		}
		row := c.diggingRow(item.Block)
		gives := cmp.Or(row.Gives, "itself")
		if found := finds[item.Name]; found != nil {
			var chances []string
			for _, f := range found {
				chances = append(chances, f.item)
			}
			gives = "sometimes " + strings.Join(chances, ", ")
		}
		seconds, needs := float64(row.Ticks)/20, c.Wants(item.Block, "")
		digging := fmt.Sprintf("%g | %s | %s | %s", seconds, toolNames[row.Tool], needs, gives)
		if item.Block.Shape() == terrain.ShapeLiquid {
			digging = " |  |  | "
		}
		text += fmt.Sprintf("| `%s` | %s | %s | %s |\n",
			item.Name, strings.Join(statesOf(item.Name), ", "), digging, unlessZero(int(item.Block.Info().Light)))
	}
	return text + fmt.Sprintf("\nThe table has the first of %d paints, which differ only in colour.\n", paints)
}

func itemTable(c *Catalogue) string {
	text := "\n## Items\n\n| item | in a slot | uses | digs times faster | damage | food |\n|---|---|---|---|---|---|\n"
	for _, item := range c.Items() {
		if item.Block == terrain.Air {
			text += fmt.Sprintf("| `%s` | %d | %s | %d | %d | %s |\n", item.Name, item.StackLimit(),
				unlessZero(item.Uses()), item.grade().speed, item.Damage(), unlessZero(int(item.Food)))
		}
	}
	return text
}

func recipeTable(c *Catalogue) string {
	text := "\n## Recipes\n\n| makes | from | near a |\n|---|---|---|\n"
	for _, r := range c.Recipes() {
		var from []string
		for _, amount := range r.From {
			from = append(from, amount.String())
		}
		text += fmt.Sprintf("| %v | %s | %s |\n", r.Makes, strings.Join(from, ", "), r.Station)
	}
	return text
}
