// Package commit takes the simulation's records to the store, and tells the simulation how that went.
//
// It has two halves. A [Queue] belongs to the world's lane: it gathers records while one batch is being
// written, and confirms or undoes them afterwards. A [Writer] is the goroutine that waits for the disk.
//
//	writer := commit.NewWriter(store, cache, places, log)
//	queue := commit.NewQueue(revision, writer.Write, log)
//	go writer.Run(ctx, func(err error) bool { … queue.Confirm(world, err) on the lane … })
//	queue.Add(record)
//	queue.WhenSaved(record.Revision, done)
//
// One batch is under way at a time, and a record is confirmed only once the store has it. When a batch
// fails, every later record is undone with it, as each may rest on the one before.
//
// Players' places and the time of day are not records. [Places] holds the latest of each, and the writer
// saves them now and then.
package commit
