package store

import (
	"crypto/ed25519"
	"slices"
	"time"
)

// Ban is the latest word on whether a name is kept out. Its times are in Unix milliseconds.
type Ban struct {
	Banned    bool
	BanReason string
	// BanTime is when the name was last banned or let back in, or zero. Stores that exchange bans keep the latest.
	BanTime int64
	// BanUntil is zero for a ban that has no end.
	BanUntil int64
	// BanBy is a moderator's name, or empty for the console.
	BanBy string
	// BanKey and BanAddress, if set, are kept out too, under any name.
	BanKey     ed25519.PublicKey
	BanAddress string
}

// InForce reports whether it keeps anyone out at some time.
func (b Ban) InForce(now time.Time) bool {
	return b.Banned && (b.BanUntil == 0 || now.UnixMilli() < b.BanUntil)
}

// SetBan replaces the name's ban, as of now. The zero Ban lets it back in.
func (a *Account) SetBan(ban Ban) {
	ban.BanTime = max(time.Now().UnixMilli(), a.BanTime+1) // the last may have come from a clock that is ahead
	a.Ban = ban
}

func (d *database) LatestBans(most int) ([]Account, error) {
	return d.selectAccounts("WHERE ban_ms > 0 ORDER BY ban_ms DESC LIMIT ?", row{most})
}

func (d *database) BansOn(keys []ed25519.PublicKey, addresses []string) (bans []Account, err error) {
	var keyArgs, addressArgs row
	for _, key := range keys {
		keyArgs = append(keyArgs, []byte(key))
	}
	for _, address := range slices.Compact(slices.Sorted(slices.Values(addresses))) {
		if address != "" {
			addressArgs = append(addressArgs, address)
		}
	}
	for column, args := range map[string]row{"ban_key": keyArgs, "ban_address": addressArgs} {
		for some := range slices.Chunk(args, statementRows) {
			found, err := d.selectAccounts("WHERE banned = 1 AND "+column+" IN "+placeholders(len(some)), some)
			if err != nil {
				return nil, err
			}
			bans = append(bans, found...)
		}
	}
	return bans, nil
}
