package host

import (
	"sync"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// maxWaitingInputs is how many of one client's datagrams may wait for the lane. So a client that floods
	// takes its turn among the others, and no more.
	maxWaitingInputs = 4
	// inputsAtOnce is how many one task applies: about a fifth of a millisecond's work.
	inputsAtOnce = 64
)

// inputs carries datagrams' input to the lane in batches, and the answers away from it, so that the lane
// makes no system call. Any goroutine may use it.
type inputs struct {
	task runtime.Task

	mu sync.Mutex
	// urgent holds the changes of key, which go first.
	urgent, routine inputQueue
	submitted       bool
	answers         []stateFor
}

type inputFrom struct {
	session *Session
	input   *protocol.Input
}

type stateFor struct {
	session *Session
	state   protocol.State
}

// inputQueue reuses its memory whenever it has been emptied, or more than half of it has been taken.
type inputQueue struct {
	items []inputFrom
	taken int
}

func (q *inputQueue) len() int { return len(q.items) - q.taken }

// take moves as many as fit into the spare room of a batch.
func (q *inputQueue) take(batch []inputFrom) []inputFrom {
	n := min(q.len(), cap(batch)-len(batch))
	batch = append(batch, q.items[q.taken:q.taken+n]...)
	q.taken += n
	if q.taken > q.len() {
		left := copy(q.items, q.items[q.taken:])
		clear(q.items[left:])
		q.items, q.taken = q.items[:left], 0
	}
	return batch
}

func (in *inputs) init(h *Host) {
	in.task = h.bind(ApplyInput, in.apply)
	in.task.Then = in.sendAnswers
}

// QueueInput keeps input that came as a datagram until [Host.ApplyInputs]. Past a limit it is lost, as any
// datagram may be.
func (h *Host) QueueInput(s *Session, input *protocol.Input) {
	in := &h.inputs
	in.mu.Lock()
	defer in.mu.Unlock()
	if s.waitingInputs >= maxWaitingInputs {
		return
	}
	s.waitingInputs++
	queue := &in.routine
	if input.Reply {
		queue = &in.urgent
	}
	queue.items = append(queue.items, inputFrom{s, input})
}

// ApplyInputs has the lane apply the input that is queued. If the lane is free, the caller does the work.
func (h *Host) ApplyInputs() {
	in := &h.inputs
	in.mu.Lock()
	needed := !in.submitted && in.urgent.len()+in.routine.len() > 0
	in.submitted = in.submitted || needed
	in.mu.Unlock()
	if needed {
		task := in.task
		task.Deadline = h.config.Runtime.After(dueIn)
		h.config.Runtime.SubmitHere(task)
	}
}

// apply applies a batch. If more are left, it submits the task again, behind those that have come meanwhile.
func (in *inputs) apply(tx *Tx) {
	rt := tx.host.config.Runtime
	start := rt.Now()
	tx.beats.refill(tx, start)
	var room [inputsAtOnce]inputFrom
	batch, more := in.take(room[:0])
	for _, from := range batch {
		if p := tx.PlayerOf(from.session); p != nil {
			tx.world.Warm(p.entity)
		}
	}
	for _, from := range batch {
		if p := tx.PlayerOf(from.session); p != nil {
			tx.steer(p, from.input, true)
		}
	}
	tx.host.headroom.inputTook += rt.Now().Sub(start)
	if more {
		task := in.task
		task.Deadline = start.Add(dueIn)
		rt.Submit(task)
	}
}

func (in *inputs) take(batch []inputFrom) (_ []inputFrom, more bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	batch = in.urgent.take(batch)
	batch = in.routine.take(batch)
	for _, from := range batch {
		from.session.waitingInputs--
	}
	in.submitted = in.urgent.len()+in.routine.len() > 0
	return batch, in.submitted
}

// answer has a player's state sent once the task that applies input has left the lane.
func (in *inputs) answer(s *Session, state protocol.State) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.answers = append(in.answers, stateFor{s, state})
}

// postman is the memory for sending answers.
type postman struct {
	answers []stateFor
	frame   []byte
	outbox  transport.Outbox
}

var postmen = sync.Pool{New: func() any { return new(postman) }}

func (in *inputs) sendAnswers() {
	p := postmen.Get().(*postman)
	defer postmen.Put(p)
	in.mu.Lock()
	p.answers, in.answers = in.answers, p.answers[:0]
	in.mu.Unlock()
	for i := range p.answers {
		p.frame = protocol.Encode(p.frame[:0], &p.answers[i].state)
		p.answers[i].session.sendLossy(&p.outbox, p.frame)
	}
	p.outbox.Send()
	clear(p.answers)
}

// Steer applies input that came on a player's control stream. Its state and snapshots then go that way too.
func (tx *Tx) Steer(p *Player, input *protocol.Input) {
	rt := tx.host.config.Runtime
	start := rt.Now()
	tx.beats.refill(tx, start)
	tx.steer(p, input, false)
	tx.host.headroom.inputTook += rt.Now().Sub(start)
}

func (tx *Tx) steer(p *Player, input *protocol.Input, byUDP bool) {
	p.byUDP.Store(byUDP)
	if input.Ack > p.ack && input.Ack <= tx.beats.count {
		p.ack, p.earlier = input.Ack, input.Earlier
		p.heard = tx.beats.count
	}
	if byUDP {
		tx.answering = p
	}
	tx.apply(&sim.Steer{ID: p.entity.ID, Input: input})
	tx.answering = nil
}

// sendState tells a player of its body at once: in a datagram if that answers one, and otherwise on its stream.
func (tx *Tx) sendState(e *sim.Entity) {
	if p := tx.answering; p != nil && p.entity == e {
		tx.host.inputs.answer(p.Session, e.State())
	} else {
		tx.players.tellEntity(e, new(e.State()))
	}
}
