// Package history saves the simulation's records so that they can be taken back, and takes them back.
//
//	saved, err := history.Append(world, cache, []history.Record{history.RecordOf(record, time.Now())})
//	edits, err := history.Blame(ctx, world, at, 5)
//	deeds, err := history.Audit(ctx, world, "mallory", time.Now().Add(-time.Hour))
//	blocks, err := editor.Rollback(ctx, "mallory", time.Now().Add(-time.Hour))
//
// The store's log has every change to a block, with its author. Beside it this package keeps each author's
// trail (package trail): the blocks' own data that they changed, and the items that they took and gave.
//
// An [Editor] makes the edits that are too large for the simulation: fills, imports and rollbacks. It works
// on a running server and on a world that is not running alike.
package history
