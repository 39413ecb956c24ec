package contents

import (
	"bytes"
	"fmt"
	"strings"

	"terrace.example/terrace/terrain"
)

// Memo is the value that one mod keeps with a block. Any block may have one for each mod, besides its own data.
type Memo struct {
	// Block is the item of the block that it belongs to. It lasts while any state of that block is in its place.
	Block string
	// Value is nil for none.
	Value []byte
}

// MemoPrefix starts the key of every memo.
const MemoPrefix = "memo:"

// MemosIn starts the keys of the memos in a cell of level 0.
func MemosIn(cell terrain.CellPos) string {
	return fmt.Sprintf("%s%d,%d,%d:", MemoPrefix, cell.X, cell.Y, cell.Z)
}

// MemoKey returns the key that a mod's memo at a place is saved under.
func MemoKey(mod string, at terrain.BlockPos) string {
	return MemosIn(at.Cell(0)) + mod + "/" + at.String()
}

// IsMemoKey reports whether a key is one that [MemoKey] returns.
func IsMemoKey(key string) bool { return strings.HasPrefix(key, MemoPrefix) }

// ModOfMemo returns the mod that such a key names.
func ModOfMemo(key string) string {
	kind, _, _ := strings.Cut(key, "/")
	return kind[strings.LastIndex(kind, ":")+1:]
}

// Fits reports whether there is a value, and it belongs to a block.
func (m Memo) Fits(block terrain.Block) bool { return m.Value != nil && m.Block == block.Item() }

// EncodeMemo returns nil for one with no value.
func EncodeMemo(m Memo) []byte {
	if m.Value == nil {
		return nil
	}
	return append([]byte(m.Block+"\x00"), m.Value...)
}

// DecodeMemo reads what [EncodeMemo] wrote. Anything else has no value.
func DecodeMemo(saved []byte) Memo {
	block, value, _ := bytes.Cut(saved, []byte{0})
	if len(value) == 0 {
		return Memo{}
	}
	return Memo{string(block), value}
}
