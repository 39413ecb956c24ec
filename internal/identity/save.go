package identity

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
)

// Save writes a key to a file that is private to its owner, unless there is one already.
func Save(path string, key ed25519.PrivateKey) error {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return err
	}
	return writeOnce(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}
