// Package boards draws the sidebars and the texts that mods show, clear of the rest of the interface.
//
//	boards.DrawAtHotbar(u, items, &room, width)
//	places := boards.Draw(u, items, taken)
package boards
