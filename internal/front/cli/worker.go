package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/front/worker"
)

// newWorkerCommand is what the Python package starts. Its protocol is no promise.
func newWorkerCommand(c *console, stdout io.Writer) *cobra.Command {
	return &cobra.Command{
		Use:    "worker",
		Hidden: true,
		Args:   takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c.begun = true
			return worker.Serve(cmd.Context(), c.stdin, stdout)
		},
	}
}
