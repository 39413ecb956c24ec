// Package screen holds what the menus and the in-game interface share: the screens that are open, the player's
// settings, work in the background, and the layout of a page.
//
//	deck := screen.New(ctx, config)
//	defer deck.Close()
//	deck.Push(&screen.Screen{Focus: "Back", Draw: func() {
//		_, foot := deck.Page("Hello", screen.Narrow, 100)
//		deck.Back(foot, "Back")
//	}})
//	window.Show(deck)
//
// A [Deck] is a [display.App]. Only the window's thread may use it, and nothing on that thread waits for a disk or a
// socket: such work goes through [Deck.Background].
package screen
