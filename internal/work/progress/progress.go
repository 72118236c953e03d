// Package progress lets a library report how far its work has come without
// knowing whether, or how, anyone shows it.
package progress

import "context"

// A Task is one piece of work under way. Its methods are safe for concurrent use.
type Task interface {
	Add(n int64)
	Done()
}

// A Display starts showing a task. A total of 0 means that it is unknown.
type Display func(name string, total int64) Task

type displayKey struct{}

// WithDisplay returns a context whose tasks go to display.
func WithDisplay(ctx context.Context, display Display) context.Context {
	return context.WithValue(ctx, displayKey{}, display)
}

// Start begins a task, which does nothing unless ctx has a Display.
func Start(ctx context.Context, name string, total int64) Task {
	if display, ok := ctx.Value(displayKey{}).(Display); ok {
		return display(name, total)
	}
	return unseen{}
}

type unseen struct{}

func (unseen) Add(int64) {}
func (unseen) Done()     {}
