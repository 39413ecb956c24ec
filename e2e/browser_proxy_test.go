package e2e

import (
	"bytes"
	"compress/gzip"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

// documentedLocation returns the block that the manual gives for nginx, for a server at a link.
func documentedLocation(t *testing.T, link string) string {
	manual, err := os.ReadFile("../docs/browser.md")
	check(t, err)
	block := regexp.MustCompile(`(?ms)^location .*?^}`).FindString(string(manual))
	if !strings.Contains(block, "http://127.0.0.1:8080/") {
		t.Fatalf("the manual has %q for nginx", block)
	}
	return strings.Replace(block, "http://127.0.0.1:8080/", link, 1)
}

// writeCertificate writes cert.pem and key.pem, which no browser trusts.
func writeCertificate(t *testing.T, dir string) {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	certificate := lender.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	check(t, err)
	for name, block := range map[string]*pem.Block{
		"cert.pem": {Type: "CERTIFICATE", Bytes: certificate.Certificate[0]},
		"key.pem":  {Type: "PRIVATE KEY", Bytes: key},
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(block), 0o600))
	}
}

// startNginx serves HTTPS on loopback with a location, and returns the port. It connects onward from 127.0.0.2.
func startNginx(t *testing.T, location string) string {
	program, err := exec.LookPath("nginx")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/nginx")
	}
	if err != nil {
		t.Skip("nginx is not installed; make test installs it")
	}
	dir := t.TempDir()
	writeCertificate(t, dir)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	_, port, _ := net.SplitHostPort(free.Addr().String())
	check(t, free.Close())
	config := `daemon off; master_process off; pid nginx.pid; error_log stderr info; events {}
		http {
			access_log off; proxy_bind 127.0.0.2;
			client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
			server {
				listen 127.0.0.1:` + port + ` ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem;
				` + location + `
			}
		}`
	check(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	nginx := start(t, program, "-p", dir, "-e", "stderr", "-c", "nginx.conf")
	t.Cleanup(func() { _ = nginx.cmd.Process.Signal(syscall.SIGTERM) })
	nginx.awaitLog("getrlimit") // which it logs once it has its sockets
	return port
}

func TestBrowserPlaysThroughNginxWithHTTPSUnderASubPath(t *testing.T) {
	b := openTab(t)
	srv, _, link := serveWeb(t, t.TempDir(), "--generator", "flat", "--web-proxies", "127.0.0.2")
	port := startNginx(t, documentedLocation(t, link))
	b.play("https://" + lanName + ":" + port + "/terrace?name=ada&view=64")
	if from := srv.awaitLog("event=joined name=ada address="); from != `"127.0.0.1 web"` {
		t.Errorf("the server takes the player to be at %s", from)
	}
	srv.ask("ban ada")
	b.await(`terrace.stage == "menu"`)
	b.wantNoComplaints()
}

func TestPageFromBeforeAnUpgradeReloadsItself(t *testing.T) {
	b := openTab(t)
	_, _, link := serveWeb(t, t.TempDir(), "--generator", "flat")
	target, err := url.Parse(link)
	check(t, err)
	// The first page that this gives says that it is of another build, as one from a cache would.
	var pages atomic.Int32
	cache := httputil.NewSingleHostReverseProxy(target)
	cache.ModifyResponse = func(r *http.Response) error {
		if r.Request.URL.Path != "/" || pages.Add(1) > 1 {
			return nil
		}
		text, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(strings.Replace(string(text), `data-build="`, `data-build="old`, 1)))
		r.Header.Del("Content-Length")
		r.Header.Del("Etag")
		return err
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			r.Header.Del("Accept-Encoding")
		}
		cache.ServeHTTP(w, r)
	}))
	defer front.Close()
	b.play(front.URL + "/?name=ada&view=64")
	if pages.Load() != 2 || evaluate[string](b, "location.search") != "?name=ada&view=64" {
		t.Errorf("the page was fetched %d times, and is at %s", pages.Load(), evaluate[string](b, "location.href"))
	}
}

func TestWholeDownloadIsWithinFiveMegabytes(t *testing.T) {
	total := 0
	for _, folder := range []string{"built", "page"} { // the scripts are counted as they are before they are packed
		files, err := filepath.Glob("../internal/net/web/" + folder + "/*")
		check(t, err)
		for _, file := range files {
			info, err := os.Stat(file)
			check(t, err)
			total += int(info.Size())
		}
	}
	if total < 1e6 || total > 5e6 {
		t.Errorf("the page and its files are %d bytes", total)
	}
}

func TestOnlyOurOwnPageLacksVersion2OfHills(t *testing.T) {
	packed, err := os.ReadFile("../internal/net/web/built/terrace.wasm.gz")
	check(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	page, err := io.ReadAll(reader)
	check(t, err)
	// A program holds the name of each of its functions.
	has := func(name string) bool { return bytes.Contains(page, []byte("internal/land/"+name+".")) }
	if !has("hills1") {
		t.Error("the page lacks hills1, which makes the scenery of its menu")
	}
	for _, name := range []string{"hills2", "landmark", "trees", "formula", "canvas"} {
		if has(name) {
			t.Errorf("the page has package %s", name)
		}
	}

	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "../terrain")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	imports, err := list.Output()
	check(t, err)
	if !bytes.Contains(imports, []byte("internal/land/hills2")) {
		t.Error("another program in WebAssembly would lack version 2 of hills")
	}
}
