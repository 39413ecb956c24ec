// Package transport carries frames over TLS 1.3 and datagrams under keys drawn from it. It knows
// no message.
//
// A dialler calls [Dial]; a listener passes each connection to [Accept]. Both ends prove an
// Ed25519 key. [Stream.Sealer] then gives the keys for a [Hub] or a [Line].
//
// A broker, which is a relay or a forwarding peer, reads a [Request] and then carries the rest with
// [Splice], without being able to read it.
package transport
