package luanti

import (
	"context"
	"errors"
	"io"
	"os"

	"terrace.example/terrace/internal/text/files"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func copyFile(ctx context.Context, from, to string) error {
	const piece = 16 << 20
	in, err := files.OpenOrdinary(from)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	for err == nil && ctx.Err() == nil {
		_, err = io.CopyN(out, in, piece)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, ctx.Err(), out.Close())
}
