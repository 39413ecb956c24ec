// Package conventions holds the whole project to its own rules. It has only tests.
//
//	go test ./internal/testkit/conventions
//
// Each rule is a function that returns its violations, and has two tests. One runs it on the project,
// and wants none. The other runs it on samples that break the rule, to show that it can fail.
// docs/testing.md lists the rules.
package conventions
