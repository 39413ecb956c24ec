// Package protocol is the vocabulary that server and client share, and its codec.
//
//	frame := protocol.Encode(nil, &protocol.Edit{ID: 1, At: pos, Block: "brick"})
//	message, err := protocol.Decode(frame)
//
// Each message lists its fields once. That list writes it, reads it, and describes it for
// docs/protocol.md.
package protocol

// Version changes whenever the meaning of a byte does. Both ends must have the same. New content, new
// kinds of message and new fields at the end of a message or a row leave it as it is.
const Version = 2

// DefaultPort is where a server listens unless told otherwise, on TCP and UDP.
const DefaultPort = 7878

// The most bytes in one message from a client, and from a server.
const (
	MaxClientMessage = 16 << 10
	MaxServerMessage = 256 << 10
)
