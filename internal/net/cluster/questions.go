package cluster

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"terrace.example/terrace/internal/text/names"
)

// Question is what one world asks of another about a player. It may be asked twice.
type Question struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Key is the player's, for Admit.
	Key ed25519.PublicKey `json:"key,omitempty"`
	// ID and Things are for Deliver.
	ID     string          `json:"id,omitempty"`
	Things json.RawMessage `json:"things,omitempty"`
}

// The kinds of question.
const (
	Admit   = "admit"   // may this player come?
	Deliver = "deliver" // keep these things for them; yes means that they are on disk
)

type reply struct {
	Refusal string `json:"refusal,omitempty"`
}

const answerTime = 3 * time.Second

func subjectOf(world string) string {
	return subjectWorld + hex.EncodeToString([]byte(names.Account(world)))
}

// Ask returns nil if a world says yes.
func (n *Node) Ask(ctx context.Context, world string, q Question) error {
	if !n.conn.IsConnected() {
		return errors.New("NATS cannot be reached; try again when it is back")
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	data, err := json.Marshal(q)
	if err != nil {
		return err
	}
	var r reply
	raw, err := n.conn.RequestWithContext(ctx, subjectOf(world), data)
	if err == nil {
		err = json.Unmarshal(raw.Data, &r)
	}
	if err != nil {
		return fmt.Errorf("the world %s does not answer", world)
	}
	if r.Refusal != "" {
		return fmt.Errorf("the world %s says: %s", world, r.Refusal)
	}
	return nil
}

func (n *Node) answer(q Question, raw *nats.Msg) {
	var r reply
	if err := n.handlers.Answer(q); err != nil {
		r.Refusal = err.Error()
	}
	publish(n, raw.Reply, r)
}
