package mods

import (
	"fmt"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// work is a kind of work that a call leaves the server to do after it has returned.
type work uint8

const (
	changingBlocks work = iota
	showingBlocks
	foldingCells
	loadingCells
	savingBytes
	movingStacks
	sendingBytes
	sendingForms
	loggingBytes
	workKinds
)

// price is how much of each work a call causes.
type price [workKinds]int

// rate is how much of something a mod may have: a burst at once, and then an amount in every period.
type rate struct {
	what          string
	burst, amount int
	period        protocol.Tick
}

// account is what a mod has spent at one rate. It may be overdrawn, as a call is never cut short for it.
type account struct {
	// clear is when all that was spent will have been earned back, in ticks times the rate's amount.
	clear int64
	// overdrawnUntil is when no more than the burst will be outstanding.
	overdrawnUntil protocol.Tick
}

func (a *account) spend(now protocol.Tick, r rate, n int) {
	amount, period := int64(r.amount), int64(r.period)
	a.clear = max(a.clear, int64(now)*amount) + int64(n)*period
	a.overdrawnUntil = protocol.Tick(max(a.clear-int64(r.burst)*period+amount-1, 0) / amount)
}

// isOverdrawn reports whether more than the burst is outstanding.
func (a account) isOverdrawn(now protocol.Tick) bool { return a.overdrawnUntil > now }

// payer returns the mod whose call is under way. That is this one, unless another has called it.
func (m *mod) payer() *mod {
	if m.effects == nil {
		return m
	}
	return m.effects.mod
}

// spend counts work against the payer's rates. Its calls then wait until it is within all of them again.
func (m *mod) spend(kind work, n int) {
	if n <= 0 {
		return
	}
	payer := m.payer()
	a := &payer.accounts[kind]
	a.spend(m.set.tick, rates[kind], n)
	if a.overdrawnUntil > max(payer.restsUntil, m.set.tick) {
		payer.restsUntil = a.overdrawnUntil
		payer.heldBy = &rates[kind]
	}
}

// hasPassed reports whether the payer is over its rate for a kind of work.
func (m *mod) hasPassed(kind work) bool { return m.payer().accounts[kind].isOverdrawn(m.set.tick) }

func (m *mod) resting() bool { return m.set.tick < m.restsUntil && !m.set.closing }

// bill charges for a call that has worked. Its effects wait until the earlier ones are paid for, which
// matters for a veto's, as a veto cannot wait itself.
func (m *mod) bill(e *Effects) {
	e.notBefore = m.restsUntil
	e.price[changingBlocks] = len(e.Blocks)
	e.price[movingStacks] = e.stacks + len(e.Gifts)
	for _, datum := range e.Data {
		e.price[savingBytes] += rowBytes + len(datum.Key) + len(datum.Value)
	}
	for _, move := range e.Moves {
		e.price[loadingCells] += cellsAroundPlayer * m.unloaded(move.To.Block().Cell(0))
	}
	for _, cell := range e.cells.cells {
		e.price[loadingCells] += m.unloaded(cell)
		if !m.changed[cell] {
			m.changed[cell] = true
			e.price[foldingCells]++
		}
	}
	for kind, n := range e.price {
		m.spend(work(kind), n)
	}
}

// billOnlookers charges for sending the blocks that some effects have changed to the players near them. It returns what
// that has cost the lane, in instructions.
func (m *mod) billOnlookers(e *Effects, changed int) (cost int) {
	if changed == 0 {
		return 0
	}
	most := 0
	for _, cell := range e.cells.cells {
		onlookers := m.set.world.Onlookers(cell)
		most = max(most, onlookers)
		cost += onlookers * lookupCost
	}
	m.spend(showingBlocks, most*(changed+showingOverhead))
	return cost
}

// unloaded counts the cells that the server would have to read or generate.
func (m *mod) unloaded(cells ...terrain.CellPos) (n int) {
	for _, cell := range cells {
		if m.loading { // the world holds no cell yet
			n++
		} else if _, loaded := m.set.world.Block(cell.Origin()); !loaded {
			n++
		}
	}
	return n
}

// print logs a line, even if the call then fails. A call that could not be made to wait for the log's rate
// loses the line instead.
func (m *mod) print(line string) {
	m.box.Charge(messageCost + len(line))
	if (m.loading || m.set.asking) && m.hasPassed(loggingBytes) {
		m.unprinted++
		return
	}
	m.spend(loggingBytes, lineBytes+min(len(line), protocol.MaxText))
	m.report(Printed, line, 0)
}

// review warns of a mod that has been slow, or has been slowed, since the last time.
func (m *mod) review() {
	switch share := (m.used - m.usedBefore) / slowTicks; {
	case m.heldBy != nil:
		const text = "its calls wait, as it has passed its rate of %d %s a second"
		m.report(Slow, fmt.Sprintf(text, m.heldBy.amount, m.heldBy.what), 0)
	case share >= slowShare:
		const text = "it uses %d instructions a tick, and all mods together get %d"
		m.report(Slow, fmt.Sprintf(text, share, turnAllowance), 0)
	}
	if m.unprinted > 0 {
		text := fmt.Sprintf("%d printed lines were too many for the log", m.unprinted)
		m.complain(Report{Kind: Abandoned, Text: text})
	}
	m.usedBefore = m.used
	m.heldBy = nil
	m.unprinted = 0
}
