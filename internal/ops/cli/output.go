package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
)

// Output is the choice between a result for people and one for scripts.
type Output struct {
	JSON bool `help:"Print one JSON object."`
}

// Result is something that a command prints.
type Result interface{ Describe(w io.Writer) }

// Print writes a result to standard output, unless making it failed.
func (o Output) Print(result Result, err error) error {
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted")
	case err != nil:
		return err
	case o.JSON:
		return json.NewEncoder(os.Stdout).Encode(result)
	}
	result.Describe(os.Stdout)
	return nil
}
