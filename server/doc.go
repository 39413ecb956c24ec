// Package server hosts a world.
//
//	srv, err := server.Start(server.Config{Runtime: rt, World: "world", Address: ":7878"})
//	if err != nil { … }
//	defer srv.Close()
//	go srv.Console(os.Stdin, os.Stdout)
//	<-srv.Stopped()
//
// This package only starts the parts, joins them up and stops them. They are in server/internal, and
// each imports only those above it:
//
//	feed     sends each client the cells that it follows
//	commit   takes records to the store, and confirms or undoes them
//	backup   copies the running world
//	host     owns the lane: the simulation, the players and the beat
//	gate     sockets, admission and accounts
//	travel   the network of worlds, and journeys between them
//	console  the commands
//
// docs/runtime.md lists every task.
package server
