package client_test

import (
	"context"
	"fmt"
	"os"

	"terrace.example/terrace/client"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func Example() {
	rt := runtime.New(runtime.Config{})
	defer func() { _ = rt.Close() }()
	dir, _ := os.MkdirTemp("", "world")
	defer func() { _ = os.RemoveAll(dir) }()
	srv, err := server.Start(server.Config{Runtime: rt, World: dir, Recipe: terrain.Recipe{Generator: "flat"}})
	if err != nil {
		panic(err)
	}
	defer func() { _ = srv.Close() }()

	c, err := client.Join(context.Background(), client.Config{Runtime: rt, Address: srv.Addr().String(), Name: "ada"})
	if err != nil {
		panic(err)
	}
	defer c.Close()
	answer := make(chan error)
	c.Edit(terrain.BlockPos{X: 100}, "brick", func(err error) { answer <- err })
	fmt.Println(c.Self().Pos, <-answer)
	// Output: [0.5 0 0.5] out of reach: a player reaches 6 m
}
