// Pack builds the game for browsers into the folder that package web embeds. "make page" runs it, from the root of the
// module. It leaves alone whatever has not changed, so that the server is not linked again.
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	built = "internal/net/web/built"
	// unpacked is kept between runs, as the go command does not link again what is up to date.
	unpacked = ".tools/page/terrace.wasm"
)

// seldomRun is the packages that are compiled without inlining, which takes a fourteenth off the download. None is in
// the making or the drawing of terrain.
var seldomRun = []string{
	"crypto/tls", "crypto/x509/...", "crypto/ecdsa", "crypto/rsa", "crypto/elliptic", "crypto/hpke", "math/big",
	"crypto/internal/fips140/rsa", "crypto/internal/fips140/ecdsa", "crypto/internal/fips140/bigmod",
	"encoding/asn1", "encoding/json", "fmt", "log/...", "net/...", "os", "reflect", "regexp/...", "strings", "time",
	"compress/...", "image/png", "vendor/golang.org/x/net/...", "vendor/golang.org/x/crypto/cryptobyte",
	"golang.org/x/net/...", "golang.org/x/text/...", "golang.org/x/image/font/...",
	"github.com/pelletier/...", "github.com/go-text/...",
	"./internal/app/...", "./internal/view/sound", "./internal/view/texture", "./game",
	"./internal/exchange/...", "./internal/text/...", "./internal/land/hills1", "./internal/land/noise",
	"./internal/view/models", "./internal/view/typeset", "./internal/view/dom", "./internal/net/...", "./protocol",
	"./client", "image/draw", "bufio", "bytes", "context", "crypto/ed25519", "crypto/ecdh", "crypto/mlkem",
}

func main() {
	if err := pack(); err != nil {
		fmt.Fprintln(os.Stderr, "cannot build the game for browsers:", err)
		os.Exit(1)
	}
}

func pack() error {
	// Without the commit in it, the game stays in browsers' caches through an upgrade that does not change it.
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", unpacked}
	build = append(build, "-tags=terracepage") // leaves out version 2 of hills, which the page never runs
	for _, pattern := range seldomRun {
		build = append(build, "-gcflags="+pattern+"=-l")
	}
	if _, err := goForBrowsers(append(build, "./cmd/terracepage")...); err != nil {
		return err
	}
	root, err := goForBrowsers("env", "GOROOT")
	if err != nil {
		return err
	}
	if err := packFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js")); err != nil {
		return err
	}
	return packFile(unpacked)
}

// goForBrowsers runs the go command, and returns what it prints.
func goForBrowsers(args ...string) (string, error) {
	command := exec.Command("go", args...) // "go run" puts its own first in the path
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	out, err := command.Output()
	return strings.TrimSpace(string(out)), err
}

// packFile puts a compressed copy of a file in the folder, unless it is there.
func packFile(source string) error {
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	target := filepath.Join(built, filepath.Base(source)+".gz")
	if holds(target, content) {
		return nil
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = packer.Write(content) // a buffer takes everything
	_ = packer.Close()
	// A build never finds half a file, as one whose name starts with a dot is not embedded.
	draft := filepath.Join(built, ".draft")
	if err := os.WriteFile(draft, packed.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Printf("%s: %d bytes, from %d\n", target, packed.Len(), len(content))
	return os.Rename(draft, target)
}

// holds reports whether a compressed file has some content.
func holds(path string, content []byte) bool {
	packed, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return false
	}
	has, err := io.ReadAll(reader)
	return err == nil && bytes.Equal(has, content)
}
