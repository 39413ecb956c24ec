package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// Lines yields each line, less a byte-order mark and the space around it. For one longer than limit
// it yields an error, and goes on with the next. It ends when reading fails.
func Lines(in io.Reader, limit int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		reader := bufio.NewReaderSize(in, limit+1)
		for {
			line, err := reader.ReadSlice('\n')
			text := strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff"))
			var tooLong error
			for errors.Is(err, bufio.ErrBufferFull) {
				text, tooLong = "", fmt.Errorf("the line is longer than the limit of %d bytes", limit)
				_, err = reader.ReadSlice('\n')
			}
			if len(line) > 0 && !yield(text, tooLong) || err != nil {
				return
			}
		}
	}
}
