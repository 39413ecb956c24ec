//go:build terracepage

package terrain

import (
	"errors"

	"terrace.example/terrace/internal/land/noise"
)

// newSecondHills keeps version 2 of hills out of our own web page, whose download is limited. The page is sent its
// cells by a server. Any other program has the generator, in WebAssembly too, as only "make page" sets this tag.
func newSecondHills(uint64, noise.Kernel) (Generator, error) {
	return nil, errors.New("version 2 of the hills generator is left out of the web page")
}
