// Package relay lets players reach a host that is behind a router.
//
// Anyone with a public address runs [Serve]. A host calls [Register], serves the [Host] as it would
// any listener, and gives out its [Invite]. A guest calls [Invite.Dial] for each stream.
//
// The host keeps one connection to the relay, on which it has proved its key. For each guest's
// stream the relay asks it to dial out again, and splices the two, so TLS runs from end to end.
// Each such circuit may carry datagrams too, and the relay tells each end where it sees the other,
// so that they can punch a direct path. The relay itself dials nobody, and sends datagrams only to
// the machine at the other end of one of its connections.
package relay
