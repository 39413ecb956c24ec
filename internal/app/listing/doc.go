// Package listing decides which items and recipes the inventory's screens list, and in what order. It draws nothing.
//
//	names := listing.Items(catalogue, listing.WoodTab, search)
//	rows := listing.Recipes(catalogue, &bag, stations, listing.EveryShelf, search)
//	missing := listing.Missing(catalogue, rows[0].Recipe, bag[:])
package listing
