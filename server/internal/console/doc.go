// Package console is the server's commands, whether an operator types them or a player does in chat.
//
//	table := new(console.LiveTable)
//	table.Set(console.NewTable(h.ModCommands(), log))
//	c := console.Start(ctx, console.Config{Table: table, Host: h, …})
//	result, err := c.Execute("getblock 0 64 0")
//	err = c.Serve(os.Stdin, os.Stdout, false)
//
// A command is a row in rows.go and a function. The row names a reader for each argument, and the
// function gets what they read, so it runs only if all of them are sound:
//
//	{"tp NAME X Y Z", mover, "move a player", with2(moved, position, teleport)},
//
//	func teleport(c *call, name string, to protocol.Vec) (string, error)
//
// It returns the result that scripts read, and calls c.tell with the sentences that a person reads.
//
// Each sender's commands run in order on a goroutine of that sender's, beside everyone else's. A sender is
// a player's account, or one call of Serve or Execute. So a function may block, and reaches the world
// through the host's Do, Ask and Commit. Bulk edits take turns, and mods' fills and copies are among them.
package console
