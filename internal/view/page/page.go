// Package page is what the game asks of the web page that it runs in, besides a window. Package browser fills it in,
// and package guest uses it.
package page

import (
	"context"
	"net"
	"net/url"
	"strings"
)

// Page is the browser's tab. Only the methods that take a context may wait. Any goroutine may call any of them.
type Page interface {
	// Link returns the address that is in the browser's bar. SetQuery changes its query, and adds no history.
	Link() *url.URL
	SetQuery(query url.Values)
	// Reload loads the page again.
	Reload()

	// Load returns what is in the browser's storage under a key, or nothing.
	Load(key string) string
	// Save removes a key that is given no value. It fails if the browser keeps nothing for this page, or had no room
	// for the last value under that key.
	Save(key, value string) error
	// Download offers the player a file.
	Download(name string, data []byte)
	// Pick asks the player for a file of up to some bytes. It returns nil if they choose none.
	Pick(ctx context.Context, most int) ([]byte, error)

	// Ask fetches what the server says of itself.
	Ask(ctx context.Context) (About, error)
	// Dial opens a WebSocket to the server that the page came from.
	Dial(ctx context.Context) (net.Conn, error)
	// Build returns the [About.Build] that the page came with.
	Build() string
	// HasTouch reports whether the player is using a touch screen.
	HasTouch() bool
}

// Query writes a link's query as a person would: with its commas, and with no = after a word that has no value.
func Query(query url.Values) string {
	plain := strings.NewReplacer("%2C", ",", "%3A", ":", "=&", "&")
	return strings.TrimSuffix(plain.Replace(query.Encode()), "=")
}

// About is what a server tells anybody at about.json.
type About struct {
	// Build changes whenever the page's files do.
	Build string `json:"build"`
	Title string `json:"title"`
	// Watchable is set if it lets people watch without joining.
	Watchable bool `json:"watchable"`
}
