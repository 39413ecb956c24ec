package cluster

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// Question is what one world asks of another about a player. It may be asked twice.
type Question struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Key is the player's, for Admit.
	Key ed25519.PublicKey `json:"key,omitempty"`
	// ID is for Deliver and Forget, and Things for Deliver.
	ID     string          `json:"id,omitempty"`
	Things json.RawMessage `json:"things,omitempty"`
}

// The kinds of question.
const (
	Admit   = "admit"   // may this player come?
	Deliver = "deliver" // keep these things for them; yes means that they are on disk
	Forget  = "forget"  // those things will not be offered again; yes means that their receipt is gone
)

type reply struct {
	Refusal string `json:"refusal,omitempty"`
}

const answerTime = 3 * time.Second

// request sends a message to one node alone, and returns its answer.
func request[A, M any](ctx context.Context, n *Node, to World, topic string, message M) (answer A, err error) {
	switch {
	case !n.conn.IsConnected():
		return answer, errors.New("NATS cannot be reached; try again when it is back")
	case to.Node == "":
		return answer, fmt.Errorf("the world %s has an older server; upgrade it", to.Name)
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	data, err := json.Marshal(message)
	if err != nil {
		return answer, err
	}
	raw, err := n.conn.RequestWithContext(ctx, subjectOf(to.Node, topic), data)
	if err == nil {
		err = json.Unmarshal(raw.Data, &answer)
	}
	if err != nil {
		return answer, fmt.Errorf("the world %s does not answer", to.Name)
	}
	return answer, nil
}

// Ask returns nil if a world says yes. Only the node that the entry names is asked, and no later one of that world.
func (n *Node) Ask(ctx context.Context, to World, q Question) error {
	r, err := request[reply](ctx, n, to, topicQuestions, q)
	if r.Refusal != "" {
		return fmt.Errorf("the world %s says: %s", to.Name, r.Refusal)
	}
	return err
}

func (n *Node) answer(q Question, raw *nats.Msg) {
	var r reply
	if err := n.handlers.Answer(q); err != nil {
		r.Refusal = err.Error()
	}
	publish(n, raw.Reply, r)
}
