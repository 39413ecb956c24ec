package host

import (
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/protocol"
)

// standbyPeriod is how often an owner looks for standbys.
const standbyPeriod = 500 * time.Millisecond

// watchStandbys keeps players told of where the world will be if this server dies.
func (h *Host) watchStandbys() {
	for {
		// While the store cannot be read, the players keep the addresses that they have.
		if addresses, err := h.config.Store.Standbys(); err == nil {
			addresses = addresses[:min(len(addresses), protocol.MaxAddresses)]
			h.Do(tellStandbys, func(tx *Tx) { tx.setStandbys(addresses) })
		}
		select {
		case <-time.After(standbyPeriod):
		case <-h.ctx.Done():
			return
		}
	}
}

func (tx *Tx) setStandbys(addresses []string) {
	if slices.Equal(addresses, tx.standbys) {
		return
	}
	tx.standbys = addresses
	tx.players.tellAll(&protocol.Whereabouts{Addresses: addresses})
	tx.host.config.Log.Info("players know where to go if this server dies",
		"event", "standbys", "addresses", strings.Join(addresses, " "))
}
