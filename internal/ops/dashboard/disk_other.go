//go:build !linux && !darwin && !freebsd && !windows

package dashboard

import "errors"

func diskFree(string) (uint64, error) { return 0, errors.ErrUnsupported }
