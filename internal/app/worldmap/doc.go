// Package worldmap shows the land that a player has seen, with their marks, and lets them pin places on it.
//
//	m := worldmap.New(worldmap.Config{Deck: deck, Client: c, Keeper: keeper, Marks: allMarks, …})
//	m.Show(yaw, findFaced)
//
// Package chart keeps that land, and paints its sheets.
package worldmap
