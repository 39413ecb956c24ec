// Package lua runs untrusted Lua 5.1 on gopher-lua, the same way on every machine and within a budget.
//
//	box := lua.New(lua.Config{Folder: "mods/homes", Files: files, Memory: 32 << 20})
//	err := box.Require("init", lua.Budget{Instructions: 100_000, Bytes: 1 << 20})
//
// A script has no files, network or clock. gopher-lua reports each instruction, but one instruction
// can take any amount of time or memory. So the syntax tree is rewritten to send those through metered
// functions (rewrite.go, operators.go), and the whole library is ours.
package lua
