package input

import "context"

type borrowKey struct{}

// Borrowing returns a context in which a scan may lend its work the text of each
// row in place of a copy. The work must not keep that text, or any part of it.
func Borrowing(ctx context.Context) context.Context { return context.WithValue(ctx, borrowKey{}, true) }

// IsBorrowing reports whether ctx comes from Borrowing.
func IsBorrowing(ctx context.Context) bool { return ctx.Value(borrowKey{}) != nil }
