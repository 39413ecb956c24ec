package formula

// Condition is true at some places and false at others.
type Condition struct {
	// sign is below zero where it is true.
	sign Value
}

// Negative is true where v is below zero.
func (v Value) Negative() Condition { return Condition{v} }

// Below is true where v is less than k.
func (v Value) Below(k float32) Condition { return v.Shift(-k).Negative() }

// Above is true where v is greater than k.
func (v Value) Above(k float32) Condition { return v.Line(-1, k).Negative() }

// And is true where both are.
func (c Condition) And(other Condition) Condition { return c.sign.Max(other.sign).Negative() }

// Or is true where either is.
func (c Condition) Or(other Condition) Condition { return c.sign.Min(other.sign).Negative() }

// Choose returns yes where the condition is true, and no elsewhere.
func (c Condition) Choose(yes, no Value) Value { return c.sign.with(choose, 0, 0, yes, no) }
