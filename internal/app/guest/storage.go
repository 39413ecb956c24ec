package guest

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"sync/atomic"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/internal/view/page"
)

// The entries in the browser's storage. Each has the name and the form of the desktop's file.
const (
	settingsEntry = "settings.toml"
	keyEntry      = "identity.key"
	// damagedEntry is where a key that cannot be read is put aside.
	damagedEntry = "identity.key.damaged"
)

// storage keeps the settings and the key in the browser.
type storage struct {
	page page.Page
	// forgetful is set once the browser has refused to keep the key. The screens then say so.
	forgetful atomic.Bool
}

func (s *storage) loadPrefs() (prefs.Prefs, []error) {
	p, problems := prefs.FromPage(s.page.Load(settingsEntry))
	p.FullScreen = false // a browser allows it only in answer to a click or a key
	return p, problems
}

func (s *storage) savePrefs(before, after prefs.Prefs) error {
	if s.forgetful.Load() {
		return nil
	}
	after.FullScreen = before.FullScreen
	if err := s.page.Save(settingsEntry, prefs.ForPage(s.page.Load(settingsEntry), before, after)); err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return nil
}

// loadKey returns the player's key, or else a new one. The error tells of an old one that has been lost.
func (s *storage) loadKey() (_ ed25519.PrivateKey, lost error) {
	text := s.page.Load(keyEntry)
	if key, ok := identity.Decode([]byte(text)); ok {
		return key, nil
	}
	if text != "" {
		_ = s.page.Save(damagedEntry, text) // if this fails, so does saving the new key, which is told
		lost = errors.New("the key in this browser was damaged, so you have a new one; " +
			"if you kept a copy, import it under Identity")
	}
	_, key, _ := ed25519.GenerateKey(nil) // the system's randomness never fails
	s.saveKey(key)
	return key, lost
}

func (s *storage) saveKey(key ed25519.PrivateKey) {
	err := s.page.Save(keyEntry, string(identity.Encode(key)))
	s.forgetful.Store(err != nil)
}
