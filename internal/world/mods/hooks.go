package mods

import "terrace.example/terrace/internal/world/manual"

// declaredHooks is the callbacks of blocks and items.
type declaredHooks struct{}

// hookState is what they keep between calls.
type hookState struct{}

// HookWorld is what they need of the simulation.
type HookWorld interface{}

// BlockOrder changes what is kept with a block.
type BlockOrder struct{}

// The fields of add_block and add_item that this file reads.
var blockHookFields, itemHookFields []manual.Field

// addBlockHooks reads those of a block, and reports whether players can use it.
func (m *mod) addBlockHooks(name string, f fields) (usable bool) { return false }

// addItemHooks reads those of an item, and reports whether players can use it.
func (m *mod) addItemHooks(name string, f fields) (usable bool) { return false }

func hookAPI() subject { return subject{title: "What blocks and items do"} }
