package history

import "fmt"

// Unfinished adds to the error of a rollback that it had restored some blocks, if it had.
func Unfinished(blocks int, err error) error {
	if err == nil || blocks == 0 {
		return err
	}
	return fmt.Errorf("%w; %d blocks were restored before that, so run it again for the rest", err, blocks)
}
