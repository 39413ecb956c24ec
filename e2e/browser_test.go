package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"terrace.example/terrace/internal/bots/bot"
)

// serveWeb starts a server that has the page, and returns its address and its link.
func serveWeb(t testing.TB, dir string, args ...string) (srv *process, address, link string) {
	t.Helper()
	srv, address = serve(t, dir, append([]string{"--web", "0"}, args...)...)
	link, ok := strings.CutPrefix(srv.line(), "WEB:")
	if !ok {
		t.Fatalf("the second line is %q", link)
	}
	return srv, address, link
}

func (b *tab) wantNoComplaints() {
	b.t.Helper()
	if all := b.complaints(); len(all) > 0 {
		b.t.Errorf("the browser logged %q", all)
	}
}

const countSounds = `window.sounds = 0;
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function () {
		sounds += this.buffer.getChannelData(0).some((sample) => sample != 0);
		start.call(this);
	}`

func TestBrowserJoinsWalksDigsPlacesChatsAndComesBack(t *testing.T) {
	b := openTab(t)
	srv, address, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	native := join(t, address, "native")
	player := native.player()
	b.prepare(countSounds)
	b.open(strings.Replace(link, "127.0.0.1", lanName, 1) + "?view=64&look=0,-45")
	b.write("zoë")
	b.press("Enter")
	b.await("terrace.completeMs")
	if evaluate[bool](b, "isSecureContext") {
		t.Fatal("the page has more rights than it would on a LAN")
	}
	b.await("document.pointerLockElement || !hint.hidden")
	if !evaluate[bool](b, "Boolean(document.pointerLockElement)") {
		b.click(320, 200, input.MouseButtonLeft)
	}
	b.await("document.pointerLockElement")

	stop := b.hold("KeyW")
	player(func(pos [3]float64) bool { return pos[2] < -2 })
	stop()
	player(still())
	srv.expect("tp zoë 10.5 0 10.5", "ok")
	b.await(`String(terrace.position) == "10.5,0,10.5"`)
	b.press("Digit4")
	b.click(320, 200, input.MouseButtonRight)
	native.awaitBlock("10,0,8", "brick")
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 320, 900))
	b.click(320, 900, input.MouseButtonLeft)
	native.awaitBlock("10,-1,10", "air")
	b.await("sounds > 0")

	b.press("KeyT")
	b.write("你好")
	b.shortcut('A')
	b.shortcut('X')
	b.awaitFrame()
	b.shortcut('V')
	b.shortcut('V')
	b.press("Enter")
	native.event(func(e bot.Event) bool { return e.From == "zoë" && e.Text == "你好你好" })
	before := evaluate[string](b, "window.sounds + ''")
	native.do(`"cmd":"chat","text":"welcome"`)
	b.await("sounds > " + before) // the chime

	b.press("F11")
	b.await("document.fullscreenElement")
	b.press("F11")
	b.await("!document.fullscreenElement")
	b.wantNoComplaints()

	b.do(chromedp.Reload())
	b.await(`terrace.completeMs && String(terrace.position) == "10.5,-1,10.5"`)
	native.awaitBlock("10,0,8", "brick") // which passes over what it saw before now
	b.open("about:blank")
	native.until(func(o *bot.Observation) bool { return len(o.Entities) == 0 })
	evaluate[bool](b, "Boolean(history.back())")
	player(func(pos [3]float64) bool { return pos == [3]float64{10.5, -1, 10.5} })
	if joins := strings.Count(srv.logged(), "event=joined name=zoë"); joins != 3 {
		t.Errorf("she joined %d times:\n%s", joins, srv.logged())
	}
}

func TestKeyFromABrowserHasItsNameInANativeClient(t *testing.T) {
	b, downloads := openTab(t), t.TempDir()
	_, address, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	browserCommand(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: downloads, EventsEnabled: new(true), //nolint:misspell // the protocol's
	})
	b.play(link + "?name=ada&view=64")
	b.open(link)
	b.await(`document.activeElement.id == "field"`)
	progress := chromedp.BrowserEvents(b.ctx, browser.DownloadProgress)
	b.press("ArrowUp", "Enter", "Tab", "Enter") // Identity, and Download
	for download, err := range progress {
		check(t, err)
		if download.State == "completed" {
			break
		}
	}
	start(t, "terraced", "bot", address, "--name", "ada", "--stdio").fails("another key")
	join(t, address, "ada", "--identity", filepath.Join(downloads, "identity.key"))
}

func TestPhoneWalksWithAStickAndDigsAndPlacesWithAFinger(t *testing.T) {
	b := openTab(t)
	b.resize(800, 480, chromedp.EmulateTouch, chromedp.EmulateMobile)
	srv, address, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	native := join(t, address, "native")
	player := native.player()
	b.play(link + "?name=pat&view=64&look=0,-45")
	lift := b.touch([2]float64{80, 360}, [2]float64{80, 330}, [2]float64{80, 300})
	player(func(pos [3]float64) bool { return pos[2] < -2 })
	lift()
	player(still())
	srv.expect("tp pat 10.5 0 10.5", "ok")
	b.await(`String(terrace.position) == "10.5,0,10.5"`)
	b.do(chromedp.TapXY(400, 240))
	native.awaitBlock("10,0,8", "stone")
	lift = b.touch([2]float64{400, 240})
	native.awaitBlock("10,0,8", "air")
	lift()
	b.touch([2]float64{300, 150}, [2]float64{450, 150}, [2]float64{600, 150})()
	b.do(chromedp.TapXY(400, 240))
	native.awaitBlock("12,0,10", "stone") // a quarter of a turn to the right
	b.wantNoComplaints()
}

// unlike returns how much the tab's picture differs from another, out of 255. Drivers filter textures in their own
// ways, so the finest detail is left out.
func (b *tab) unlike(other image.Image) float64 {
	mean, _ := difference(shrunk(b.picture(), 4), shrunk(other, 4))
	return mean
}

func TestWatcherSeesWhatTheWindowDoesEvenAfterALostContext(t *testing.T) {
	display(t)
	b := openTab(t)
	srv, address, link := serveWeb(t, t.TempDir(), "--seed", "42", "--generator-version", "1")
	srv.ask("fill -4190 90 330 -4170 130 340 brick")
	path := filepath.Join(t.TempDir(), "window.png")
	const flags = "--size 640x400 --view 4096 --detail 8 --quality low --at -4230,140,400 --look 45,-35 --time 11:00"
	start(t, "terrace", append(strings.Fields("join --no-hud "+flags), "--screenshot", path, address)...).finish()
	window := picture(t, path)

	b.prepare(`localStorage["terrace:settings.toml"] = "render_scale = 100"`)
	b.resize(300, 200)
	b.play(link + "?watch&view=4096&detail=8&quality=low&at=-4230,140,400&look=45,-35&time=11:00&hud=off")
	b.resize(640, 400)
	evaluate[bool](b, "Boolean(hint.style.display = 'none')")
	const alike = 1
	b.awaitFrame()
	if d := b.unlike(window); d > alike {
		t.Errorf("the page's picture differs from the window's by %.1f", d)
	}
	b.wantNoComplaints()

	_, _ = chromedp.CallBrowser(b.ctx, browser.CrashGPUProcess, cdp.Empty{})
	b.await(`heading.textContent == "Waiting for the graphics"`)
	b.await("overlay.hidden")
	for b.unlike(window) > alike {
		b.awaitFrame()
	}

	stop := b.hold("Space")
	b.await("terrace.position[1] > 150")
	stop()
	b.await(`new URLSearchParams(location.search).get("at").split(",")[1] > 150`)
	if joins := strings.Count(srv.logged(), "event=joined"); joins != 1 {
		t.Errorf("besides the window, somebody joined:\n%s", srv.logged())
	}
}

func TestOtherSitesPageCannotConnect(t *testing.T) {
	b := openTab(t)
	srv, _, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	other := filepath.Join(t.TempDir(), "other.html")
	check(t, os.WriteFile(other, nil, 0o600))
	opens := `new Promise((answer) => Object.assign(new WebSocket("` + strings.Replace(link, "http", "ws", 1) + `play"),
		{ onopen: () => answer(true), onerror: () => answer(false) }))`
	for page, want := range map[string]bool{link + "about.json": true, "file://" + other: false} {
		b.open(page)
		if got := evaluate[bool](b, opens); got != want {
			t.Errorf("from %s, opening a WebSocket gives %t", page, got)
		}
	}
	srv.awaitLog("another site's page")
}

func TestBrowserWithoutWebGLIsToldWhatToDo(t *testing.T) {
	b := openTab(t, chromedp.DisableGPU, chromedp.Flag("disable-software-rasterizer", true))
	_, _, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	b.open(link)
	b.await(`document.body.innerText.includes("needs WebGL2. Turn on hardware acceleration")`)
}
