// Package tables carries a server's content to its clients: what its numbers for blocks, items, recipes
// and creatures stand for. A client can then play on a server that was built with other content.
//
// A server makes an [Offer] once, and answers each Hello from it:
//
//	offer, err := tables.NewOffer(catalogue, creatures)
//	stream.QueueAll(offer.Frames(hello))
//	welcome.Additions = offer.Additions(hello)
//
// A client puts [BuiltIn] in its Hello, and gathers the [Pieces] that come before Welcome:
//
//	err := pieces.Add(piece, size)
//	content, err := pieces.Content()
//	err = content.Translate(message)
//
// When its mods have been reloaded, a server sends the [Offer.Update] of a new offer. The client gathers those pieces
// until [EndsUpdate], and then:
//
//	blocks := content.Succeed(earlier)
package tables
