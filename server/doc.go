// Package server hosts a world.
//
//	srv, err := server.Start(server.Config{Runtime: rt, World: "world", Address: ":7878"})
//	if err != nil { … }
//	defer srv.Close()
//	go srv.Console(os.Stdin, os.Stdout)
//	<-srv.Stopped()
//
// It wires the simulation, the store and the clients' replicas to a runtime. One lane owns the
// simulation and the sessions; docs/runtime.md lists every task.
package server
