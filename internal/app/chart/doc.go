// Package chart remembers the land that a player has seen, and paints it for the map.
//
//	shelf := chart.InFolder(dir)
//	keeper := chart.NewKeeper(chart.Config{Client: c, Runtime: rt, Name: name, Shelf: shelf, Warn: warn})
//	go keeper.Run(ctx)
//	sheets := keeper.Sheets(inView) // in each frame of an open map
//
// A chart is square tiles at each of the terrain's levels. A tile holds only what the client has had in cells of its
// level, so fine tiles lie along the player's way and coarse ones reach the horizon. A [Sheet] is a tile's picture,
// with its gaps filled from coarser tiles, and paler where the player has not been near.
//
// Tiles stay packed, so a chart takes as much memory as it does storage. It is stored in parts. Only those that have
// changed are written, and a damaged one loses no other.
package chart
