package cli

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/gate"
	"github.com/assay/assay/internal/show/layout"
)

// gates is the flag --require.
type gates []gate.Gate

func (g *gates) register(cmd *cobra.Command, example string) {
	cmd.Flags().Var(g, "require", "exit with 3 unless this `CONDITION` on a JSON value holds, as in '"+example+"' (repeatable)")
}

func (g *gates) String() string { return "" }
func (g *gates) Type() string   { return "condition" }

func (g *gates) Set(text string) error {
	parsed, err := gate.Parse(text)
	*g = append(*g, parsed...)
	return err
}

func (g *gates) needIntervals() bool {
	return slices.ContainsFunc(*g, func(one gate.Gate) bool { return one.IsUnder("intervals") })
}

// judge checks the gates against a result before it is printed, so that a path
// which it lacks is wrong usage. Call tell once the result is out.
func judge[T any](a *app, g gates, result T) (tell func() error, err error) {
	var encoded []byte
	if len(g) > 0 {
		if encoded, err = json.Marshal(result); err != nil {
			return nil, err
		}
	}
	verdicts := make([]gate.Verdict, len(g))
	for i := range g {
		if verdicts[i], err = g[i].Check(encoded); err != nil {
			return nil, usageError{err}
		}
	}
	return func() error {
		missed := 0
		_ = a.stdout.Flush()
		for _, v := range verdicts {
			if a.note(v.String()); !v.Met {
				missed++
			}
		}
		if missed > 0 {
			return gateError{errors.New(layout.Count(missed, "requirement") + " missed")}
		}
		return nil
	}, nil
}
