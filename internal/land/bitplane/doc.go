// Package bitplane works on a cell's palette indices, in vector registers where the processor has them.
//
//	bitplane.Fill(planes, &ball, 5)
//	bitplane.Find(&found, planes, 5)
//	count := bitplane.Count(&found)
//
// Plane p is a [Mask] of bit p of every block's index, so one instruction works on 256 blocks with AVX2, and on 128
// with NEON. The functions in portable.go say what the assembly does, and stand in for it on other processors.
package bitplane
