package relay

import (
	"crypto/ed25519"
	"encoding/base32"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/net/transport"
)

// DefaultPort is next to the game's, so that one machine can have both.
const DefaultPort = 7879

// Invite is a host's key, and the relay that it is registered with. It is written KEY@HOST:PORT.
type Invite struct {
	Key   ed25519.PublicKey
	Relay string
}

// spelling survives chat programs, shells and a change of letter case.
var spelling = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

func (i Invite) String() string { return spelling.EncodeToString(i.Key) + "@" + i.Relay }

// IsInvite reports whether an address is meant as an invite.
func IsInvite(address string) bool { return strings.Contains(transport.Unwrap(address), "@") }

// ParseInvite reads an invite, with or without the label that it is printed with.
func ParseInvite(typed string) (Invite, error) {
	text := transport.Unwrap(typed)
	if label, rest, _ := strings.Cut(text, ":"); strings.EqualFold(label, "invite") {
		text = transport.Unwrap(rest)
	}
	key, address, _ := strings.Cut(text, "@")
	invite := Invite{Key: parseKey(strings.ToLower(key))}
	var err error
	invite.Relay, err = transport.HostPort(address, DefaultPort)
	if err != nil || invite.Key == nil {
		return Invite{}, fmt.Errorf("%.120q is not a whole invite; copy all of it: "+
			"%d letters and digits, an @ and the relay's address", typed, spelling.EncodedLen(ed25519.PublicKeySize))
	}
	return invite, nil
}

func parseKey(text string) ed25519.PublicKey {
	if key, err := spelling.DecodeString(text); err == nil && len(key) == ed25519.PublicKeySize {
		return key
	}
	return nil
}
