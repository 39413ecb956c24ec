// Package lua runs untrusted Lua 5.1, the same way on every machine and within a budget.
//
//	box := lua.New(lua.Config{Folder: "mods/homes", Files: files, Memory: 32 << 20})
//	err := box.Require("init", lua.Budget{Instructions: 100_000, Bytes: 1 << 20})
//
// A script has no files, network or clock. docs/lua.md lists how it differs from Lua 5.1.
//
// A file passes through these stages:
//
//	lexer*.go     source to tokens
//	parser*.go    tokens to the tree in syntax.go
//	compiler*.go  the tree to the instructions in code.go
//	machine.go    runs those, with calls.go, stack.go, operators.go and metatables.go
//	library_*.go  the functions that a script starts with
//	jobs.go       runs one call a stretch at a time
//
// All work is paid for before it is done (meter.go), and what a script keeps is counted between calls
// (census.go). An error and a spent budget are both panics, which can come from any payment. So code here
// pays first and changes things afterwards, and the sandbox is whole wherever a call ends.
package lua
