package mapping

import "terrace.example/terrace/terrain"

// ItemFromMinecraft returns our item for one of Minecraft's, if we have one.
func (t *Table) ItemFromMinecraft(name string) (string, bool) {
	match := t.FromMinecraft(name)
	return match.Block.Item(), match.Unmapped == "" && match.Block > terrain.Keep
}

// ItemToMinecraft returns Minecraft's item for one of ours, if it has one.
func (t *Table) ItemToMinecraft(item string) (string, bool) {
	block, ok := t.named(item)
	if !ok {
		return "", false
	}
	names := t.namesOf(block)
	if len(names) == 0 {
		return "", false
	}
	return names[0], true
}
