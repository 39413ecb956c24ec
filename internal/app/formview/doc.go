// Package formview lays out and draws the form that a mod shows, keeps what the player puts in it, and sends their
// answer.
//
//	v := formview.New(formview.Config{Deck: deck, Client: c, …}, form)
//	panel := v.Draw(room) // in each pass
//	v.Show(next)          // when the server replaces the form
//
// Its caller opens and closes the screen, and draws any slots.
package formview
