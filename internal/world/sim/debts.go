package sim

import (
	"encoding/json"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/trail"
)

// debtPrefix starts the key of what an account owes, whose value is the JSON of trail.Items.
//
// When a rollback or an undo puts back what a player took, they owe it, and they are owed what they had put
// in. It is taken from what they left on the ground, and then from their inventory, now or whenever it is
// there. So taking a deed back neither makes an item nor loses one.
const debtPrefix = "debt/"

func (w *World) resumeDebt(saved Datum) {
	var owed trail.Items
	if json.Unmarshal(saved.Value, &owed) == nil {
		w.debts[strings.TrimPrefix(saved.Key, debtPrefix)] = trail.Items(nil).Plus(owed...)
	}
}

// charge adds to what an author owes, and collects what lies on the ground. Only a player can owe the rest.
func (tx *Tx) charge(author string, items trail.Items) {
	if len(items) == 0 {
		return
	}
	owed := tx.reclaimDrops(author, tx.w.debts[author].Plus(items...))
	if names.IsPlayer(author) {
		tx.setDebt(author, owed)
	}
}

// reclaimDrops takes what an author owes from the piles that they left, and returns what is still owed.
func (tx *Tx) reclaimDrops(author string, owed trail.Items) trail.Items {
	var piles []*drop
	for _, e := range tx.w.entities {
		if e.drop != nil && e.drop.By != nil && *e.drop.By == author {
			piles = append(piles, e.drop)
		}
	}
	for _, p := range piles {
		i := slices.IndexFunc(owed, func(c trail.Count) bool { return c.Item == p.Item && c.Count > 0 })
		if i >= 0 {
			taken := min(owed[i].Count, p.Count)
			owed[i].Count -= taken
			tx.setCount(p, p.Count-taken)
		}
	}
	return owed.Plus()
}

func (tx *Tx) setDebt(account string, owed trail.Items) {
	w, before := tx.w, tx.w.debts[account]
	tx.onUndo(func() { w.debts[account] = before })
	if len(owed) == 0 {
		delete(w.debts, account)
		tx.save(debtPrefix+account, nil)
		return
	}
	w.debts[account] = owed
	tx.save(debtPrefix+account, mustJSON(owed))
}

// collectDebt takes what a player owes from what they carry or wear, and gives what they are owed, as far as it can.
func (w *World) collectDebt(e *Entity) {
	owed := w.debts[e.Player.account]
	if len(owed) == 0 {
		return
	}
	trial := e.Player.kit.possessions
	left := owed.ApplyTo(w.catalogue, trial.Inventory[:])
	isTheirDebt := func(c trail.Count) bool { return c.Count > 0 }
	left = applyOnly(isTheirDebt, left, w.catalogue, trial.Outfit[:])
	if slices.Equal(left, owed) {
		return
	}
	tx := w.begin(nil, 0)
	*tx.possessions(e) = trial
	tx.setDebt(e.Player.account, left)
	tx.finish()
	for _, c := range owed.Plus(left.Reversed()...) {
		if c.Count > 0 {
			w.tell(e, words.Count(c.Count, c.Item)+" that you had taken went back")
		} else {
			w.tell(e, "you have "+words.Count(-c.Count, c.Item)+" back")
		}
	}
}
