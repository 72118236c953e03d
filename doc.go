// Package assay does the work on both sides of a text classifier. It has a job
// for each of the assay command's subcommands, and the command and the Python
// package do nothing but call them.
//
//	corpus ─ Explore, Audit, Split
//	   ├─ Vocab ─ Encode ─ (your model) ─┐
//	   └─ Train ─ Predict ───────────────┴─ Eval, Curve, Compare, Tune, Merge
//
// [Run] goes from a corpus to a report in one call.
//
// A job takes a context, which cancels it, and options. Each option is the flag
// of the same name, is described by its help tag, and has the flag's default as
// its zero value. Rows come from Files or, in memory, from Tables. The files that
// a job writes appear whole and together, or not at all, and never replace an input.
//
// A job never prints. It tells of its choices, doubts and progress through the
// callbacks in [Common]. [notice.Of] words its error for any reader.
//
// The packages below this one offer the parts. Package metrics needs only the
// standard library.
package assay
