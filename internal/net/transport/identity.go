package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"sync/atomic"
	"time"
)

// Identity is a key, ready to shake hands with.
type Identity struct {
	// Key is what peers see.
	Key    ed25519.PublicKey
	config *tls.Config
}

// NewIdentity wraps a key in the certificate that TLS needs. Peers look only at the key.
func NewIdentity(key ed25519.PrivateKey) (Identity, error) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: never}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return Identity{key.Public().(ed25519.PublicKey), &tls.Config{
		Certificates:                []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}},
		MinVersion:                  tls.VersionTLS13,
		ClientAuth:                  tls.RequireAnyClientCert,
		InsecureSkipVerify:          true, // there is no authority: the caller judges Stream.Peer
		DynamicRecordSizingDisabled: true,
	}}, err
}

// Ephemeral returns an identity with a new key.
func Ephemeral() (Identity, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return Identity{}, err
	}
	return NewIdentity(key)
}

// never is X.509's date for a certificate that does not expire. TLS resumes no session under one that has.
var never = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC)

// Twins returns the identity twice, for two connections to one listener. The second resumes the first's session if
// the first has read a frame by then, which spares checking certificates. Its keys then rest on the first's, so its
// own exchange needs no post-quantum part.
func (id Identity) Twins() (first, second Identity) {
	first, second = id, id
	first.config = id.config.Clone()
	first.config.ClientSessionCache = new(oneSession)
	second.config = first.config.Clone()
	second.config.CurvePreferences = []tls.CurveID{tls.X25519}
	return first, second
}

// oneSession is a [tls.ClientSessionCache] that keeps one, whatever the address.
type oneSession struct {
	state atomic.Pointer[tls.ClientSessionState]
}

func (o *oneSession) Get(string) (*tls.ClientSessionState, bool) {
	state := o.state.Load()
	return state, state != nil
}

func (o *oneSession) Put(_ string, state *tls.ClientSessionState) { o.state.Store(state) }
