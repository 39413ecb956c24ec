// Package canvas is what version 2 of hills and its landmarks paint on.
//
//	var stone, moss = canvas.Named("stone"), canvas.Named("moss")
//
//	cell.Reset(stone)
//	cell.Paint(z*canvas.Size+x, canvas.Span(4, 9), moss)
//
// Package terrain imports the generators, so they cannot import it. They have these positions and blocks of their
// own, and terrain finds its block for each of [Names].
package canvas
