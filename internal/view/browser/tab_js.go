package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"syscall/js"
	"time"

	"terrace.example/terrace/internal/view/dom"
	"terrace.example/terrace/internal/view/page"
)

// mostEvents bounds those that wait for the window. They pile up only while it waits for shaders.
const mostEvents = 1024

// Tab is a [page.Page]. Goroutines take turns on one thread, and none is preempted, so it needs no lock.
type Tab struct {
	start
	link   *url.URL
	events chan dom.Event
	// width and height are the canvas's, in pixels. They are zero while the tab is hidden.
	width, height int
	// density is its pixels in one of the page's points.
	density float32
	// picked takes the answer to the latest Pick.
	picked chan dom.Event
	// unsaved has the keys whose last values the browser had no room for.
	unsaved map[string]bool
}

// start is what the page knew when it started the program.
type start struct {
	Address string `json:"address"`
	Version string `json:"build"`
	// Opened is when the page was asked for, in Unix milliseconds.
	Opened float64 `json:"opened"`
	// Storage is a copy of the browser's, which a worker cannot reach. It is nil if the browser keeps nothing.
	Storage map[string]string `json:"storage"`
	Touch   bool              `json:"touch"`
}

// Attach returns the tab that the program runs in. It may be called once.
func Attach() *Tab {
	t := &Tab{events: make(chan dom.Event, mostEvents), unsaved: map[string]bool{}}
	err := json.Unmarshal([]byte(host.Get("start").String()), &t.start)
	if err == nil {
		t.link, err = url.Parse(t.Address)
	}
	if err != nil {
		panic(fmt.Errorf("the page did not say where it is: %w", err))
	}
	host.Call("listen", callback(func(message js.Value) { t.receive(message.String()) }))
	return t
}

// receive takes an event from the page.
func (t *Tab) receive(message string) {
	e, err := dom.Parse(message)
	if err != nil {
		return
	}
	switch e.Kind {
	case dom.Resize:
		t.width, t.height, t.density = int(e.X), int(e.Y), e.Density
	case dom.Touching:
		t.Touch = e.On
	case dom.Stored:
		t.Storage[e.Key] = e.Text
	case dom.Unsaved:
		t.unsaved[e.Key] = true
	case dom.Picked:
		offer(t.picked, e)
	case dom.Point, dom.Turn, dom.Slide: // these leave room for the releases of keys
		if len(t.events) < mostEvents/2 {
			offer(t.events, e)
		}
	default:
		offer(t.events, e)
	}
}

// age returns the milliseconds since the page was asked for.
func (t *Tab) age() int64 { return time.Now().UnixMilli() - int64(t.Opened) }

// End tells the player that the program has ended, and why, if it failed.
func (*Tab) End(err error) {
	if err != nil {
		request("crash", err.Error())
		return
	}
	request("quit", "")
}

// Link implements [page.Page].
func (t *Tab) Link() *url.URL { return new(*t.link) }

// SetQuery implements [page.Page].
func (t *Tab) SetQuery(query url.Values) {
	t.link.RawQuery = page.Query(query)
	request("query", t.link.RawQuery)
}

// Reload implements [page.Page].
func (*Tab) Reload() { request("reload", "") }

// Build implements [page.Page].
func (t *Tab) Build() string { return t.Version }

// HasTouch implements [page.Page].
func (t *Tab) HasTouch() bool { return t.Touch }

// Load implements [page.Page].
func (t *Tab) Load(key string) string { return t.Storage[key] }

// Save implements [page.Page].
func (t *Tab) Save(key, value string) error {
	if t.Storage == nil {
		return errors.New("this browser keeps nothing for the page; allow it to store site data")
	}
	t.Storage[key] = value
	request("save", [2]string{key, value})
	if t.unsaved[key] {
		delete(t.unsaved, key)
		return errors.New("this browser has no more room for the page")
	}
	return nil
}

// Download implements [page.Page].
func (*Tab) Download(name string, data []byte) { requestWith("download", name, data) }

// Pick implements [page.Page]. A second call ends one that is still waiting.
func (t *Tab) Pick(ctx context.Context, most int) ([]byte, error) {
	offer(t.picked, dom.Event{})
	picked := make(chan dom.Event, 1)
	t.picked = picked
	request("pick", most)
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case e := <-picked:
		if e.On {
			return nil, fmt.Errorf("that file is too large; the most is %d bytes", most)
		}
		return e.Data, nil
	}
}

// Ask implements [page.Page].
func (t *Tab) Ask(ctx context.Context) (about page.About, err error) {
	answers := make(chan js.Value, 1)
	answer := callback(func(text js.Value) { answers <- text })
	defer answer.Release()
	abort := host.Call("fetchText", t.beside("about.json").String(), answer)
	select {
	case <-ctx.Done():
		abort.Invoke()
		return about, ctx.Err()
	case text := <-answers:
		if text.IsNull() {
			return about, errNoAnswer
		}
		if err := json.Unmarshal([]byte(text.String()), &about); err != nil {
			return about, fmt.Errorf("what answers at this address is not a Terrace server: %w", err)
		}
		return about, nil
	}
}

// beside returns the address of one of the server's routes.
func (t *Tab) beside(route string) *url.URL { return t.link.ResolveReference(&url.URL{Path: route}) }
