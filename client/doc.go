// Package client is a player without a window: the connection, predicted movement and the cells in
// view. Bots, the swarm and the window all use it.
//
//	c, err := client.Join(ctx, client.Config{Runtime: rt, Address: "example.org", Name: "ada"})
//	if err != nil { … }
//	defer c.Close()
//	c.Steer(protocol.Toward(1, 0, protocol.Sprint), nil)
//	c.Edit(pos, "brick", func(err error) { … })
//
// Its methods may be called from any goroutine, and none waits for the network.
package client
