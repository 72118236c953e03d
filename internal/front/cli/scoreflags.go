package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
)

// scoreFlags say how to score predictions, wherever they come from.
type scoreFlags struct {
	cmd                           *cobra.Command
	labels                        []string
	names, positive, zeroDivision string
	threshold                     float64
}

func (f *scoreFlags) register(cmd *cobra.Command) {
	f.cmd, f.zeroDivision = cmd, "0"
	flags := cmd.Flags()
	flags.StringVar(&f.positive, "positive", "", "the `CLASS` that a high score speaks for")
	flags.Float64Var(&f.threshold, "threshold", 0, "predict the positive class for scores at or above `T`")
	flags.StringSliceVar(&f.labels, "labels", nil, "the `CLASSES` to report, in order, with commas between them")
	flags.StringVar(&f.names, "names", "", namesUsage)
	choiceFlag(cmd, &f.zeroDivision, "zero-division", "what a precision, recall or F1 of 0/0 counts as (default 0)", "0", "1", "nan")
}

// over changes the settings whose flags were given.
func (f *scoreFlags) over(s *scoring.Settings, encoding input.Encoding) (err error) {
	if math.IsNaN(f.threshold) || math.IsInf(f.threshold, 0) {
		return usagef("--threshold must be a finite number")
	}
	override(f.cmd, "positive", &s.Positive, f.positive)
	override(f.cmd, "threshold", &s.Threshold, &f.threshold)
	override(f.cmd, "zero-division", &s.ZeroDivision, map[string]metrics.ZeroDivision{"1": metrics.AsOne, "nan": metrics.AsNaN}[f.zeroDivision])
	if len(f.labels) == 1 && input.IsFile(f.labels[0]) {
		if f.labels, err = readList(f.cmd.Context(), f.labels[0], encoding); err != nil {
			return err
		}
	}
	if len(f.labels) > 0 {
		s.Labels = nil
	}
	for _, class := range f.labels {
		if class = label.Canonical(class); class != "" {
			s.Labels = append(s.Labels, class)
		}
	}
	if f.names != "" {
		s.Names, err = readNames(f.cmd.Context(), f.names, encoding)
	}
	return err
}
