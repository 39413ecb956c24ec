package schematic

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/Tnze/go-mc/nbt"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/exchange/mapping"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/terrain"
)

const (
	// maxSignBytes bounds the signs' block entities that are read, as their JSON is slow. Later signs are blank.
	maxSignBytes = 32 << 20
	// maxTextDepth is how far the parts of a line of text are followed.
	maxTextDepth = 16
	// versionPlainText is the data version, in 1.21.5, from which a text component is NBT and no longer JSON.
	versionPlainText = 4298
)

func isSign(b terrain.Block) bool { return b.Has(terrain.Writable) }

// addContents notes what a grid's chests and signs hold.
func (f *minecraftFile) addContents(g *grid) {
	for _, index := range slices.Sorted(maps.Keys(g.entities)) {
		block, entity := f.kinds[g.kinds[index]].Block, g.entities[index]
		switch {
		case game.IsChest(block):
			f.hold(g.position(index), block, contents.EncodeChest(f.chestOf(entity)))
		case !isSign(block):
		case f.signBytes+len(entity.data) > maxSignBytes:
			f.leftEmpty++
		default:
			f.signBytes += len(entity.data)
			f.hold(g.position(index), block, contents.EncodeSign(f.signOf(entity)))
		}
	}
}

// chestOf returns those of a block entity's stacks that we have.
func (f *minecraftFile) chestOf(entity value) (chest game.Chest) {
	for stack := range entity.get("Items").items() {
		slot, count := stack.get("Slot").int(), 1
		if given := stack.get("Count", "count"); given.exists() {
			count = given.int()
		}
		if slot >= 0 && slot < len(chest) {
			chest[slot] = stackOf(f.itemOf(stack), count)
		}
	}
	return chest
}

// foreignItem is how a stack names its item.
type foreignItem struct {
	name       string
	id, damage int
	isLegacy   bool
}

// itemOf returns our item for a stack, or nothing.
func (f *minecraftFile) itemOf(stack value) string {
	// Only stacks from before 1.13 have a Damage of their own. Its low bits tell the kinds of an item apart.
	id, damage := stack.get("id"), stack.get("Damage")
	theirs := foreignItem{id.text(), id.int(), damage.int() & 15, damage.exists() || id.tag != nbt.TagString}
	item, known := f.items[theirs]
	if known || len(f.items) == maxKinds || len(theirs.name) > maxName {
		return item
	}
	name := mapping.Upgraded(theirs.name, f.version)
	if theirs.isLegacy {
		name = mapping.LegacyItem(theirs.name, theirs.id, theirs.damage)
	}
	if ours, ok := f.table.ItemFromMinecraft(name); ok {
		item = ours
	}
	f.items[theirs] = item
	return item
}

// stackOf returns as many of an item as fit in a slot.
func stackOf(name string, count int) game.Stack {
	if name == "" || count <= 0 {
		return game.Stack{}
	}
	item, _ := game.BuiltIn().Item(name)
	return game.Stack{Item: name, Count: uint8(min(count, item.StackLimit()))}
}

func (f *minecraftFile) signOf(entity value) contents.Sign {
	front := sideOf(entity.get("front_text"))
	if front == nil { // from before 1.20
		front = []value{entity.get("Text1"), entity.get("Text2"), entity.get("Text3"), entity.get("Text4")}
	}
	return contents.Sign{Front: f.textOf(front), Back: f.textOf(sideOf(entity.get("back_text")))}
}

func sideOf(side value) (lines []value) {
	for line := range side.get("messages").items() {
		lines = append(lines, line)
		if len(lines) == contents.SignLines {
			break
		}
	}
	return lines
}

// styleCode matches a code for a colour or a style.
var styleCode = regexp.MustCompile(`§.?`)

func (f *minecraftFile) textOf(lines []value) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		text := componentText(line, maxTextDepth)
		if line.tag == nbt.TagString && f.version < versionPlainText {
			text = jsonOrPlain(text)
		}
		texts[i] = strings.ReplaceAll(styleCode.ReplaceAllString(text, ""), "\n", " ")
	}
	return strings.Join(texts, "\n")
}

// ownTextKeys are where a component may have its own text, best first. We have no translations, so a key for one
// is shown as it is. The empty name wraps a string in an NBT list whose other items are compounds.
var ownTextKeys = []string{"text", "", "fallback", "translate", "keybind"}

// componentText returns the words of a text component in NBT.
func componentText(component value, depth int) string {
	if depth == 0 || component.tag != nbt.TagCompound && component.tag != nbt.TagList {
		return component.text()
	}
	var text strings.Builder
	parts := component
	if component.tag == nbt.TagCompound {
		own := ""
		for _, key := range ownTextKeys {
			own = cmp.Or(own, component.get(key).text())
		}
		text.WriteString(own)
		parts = component.get("extra")
	}
	for part := range parts.items() {
		text.WriteString(componentText(part, depth-1))
	}
	return text.String()
}

// jsonOrPlain returns the words of a text component in JSON. Any other line is from before 1.8, and is itself.
func jsonOrPlain(line string) string {
	var component any // JSON has no narrower type for a string, a list or an object
	if json.Unmarshal([]byte(line), &component) != nil {
		return line
	}
	if component == nil { // 1.8 wrote "null" for an empty line
		return ""
	}
	var text strings.Builder
	if !writeComponent(&text, component, maxTextDepth) {
		return line
	}
	return text.String()
}

// writeComponent reports whether some JSON is a text component, as "12" and "[1]" are not.
func writeComponent(text *strings.Builder, component any, depth int) bool {
	if depth == 0 {
		return true
	}
	switch c := component.(type) {
	case string:
		text.WriteString(c)
		return true
	case []any:
		for _, part := range c {
			if !writeComponent(text, part, depth-1) {
				return false
			}
		}
		return len(c) > 0
	case map[string]any:
		for _, key := range ownTextKeys {
			if own, ok := c[key].(string); ok {
				text.WriteString(own)
				break
			}
		}
		writeComponent(text, c["extra"], depth-1)
		return true
	}
	return false
}
