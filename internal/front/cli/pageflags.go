package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/report"
)

// pageFlags ask for a result as a web page too.
type pageFlags struct {
	cmd      *cobra.Command
	path     string
	language page.Language
}

func (f *pageFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "html", "", "also write the result as a web page, complete in one `FILE`")
	f.registerLanguage(cmd)
}

// registerLanguage is for a command that chooses the page's path itself.
func (f *pageFlags) registerLanguage(cmd *cobra.Command) {
	f.cmd, f.language = cmd, page.English
	choiceFlag(cmd, &f.language, "lang", "the language of the web page", page.English, page.Chinese)
}

func (f *pageFlags) check() error {
	switch flags := f.cmd.Flags(); {
	case f.path == "-" || f.path == "" && flags.Changed("html"):
		return usagef("--html needs the name of a file, since stdout has the result")
	case f.path == "" && flags.Changed("lang"):
		return usagef("--lang is the language of the web page, and needs --html")
	}
	return nil
}

// write stages the page, if one was asked for.
func (f *pageFlags) write(a *app, digits int, write func(io.Writer, page.Options) error) error {
	if f.path == "" {
		return nil
	}
	return a.write(f.path, func(w io.Writer) error {
		return write(w, page.Options{Language: f.language, Subject: f.subject(), Digits: digits})
	})
}

// subject names the inputs without their folders, which mean nothing to whoever is sent the page.
func (f *pageFlags) subject() string {
	paths := f.cmd.Flags().Args()
	for _, flag := range []string{"pred", "score"} {
		if values, _ := f.cmd.Flags().GetStringArray(flag); len(paths) == 0 && len(values) > 0 && input.IsFile(values[0]) {
			paths = values
		}
	}
	var names []string
	for _, path := range paths {
		if path != "-" {
			names = append(names, filepath.Base(path))
		}
	}
	if len(names) > 3 {
		names = []string{names[0], "…", names[len(names)-1]}
	}
	return cmp.Or(strings.Join(names, ", "), "stdin")
}

// writePage stages the page of a report. It has intervals even if r has none.
func (f *resultFlags) writePage(a *app, e *scoring.Evaluation, r *report.Report) error {
	return f.page.write(a, f.digits, func(w io.Writer, options page.Options) (err error) {
		if f.reportLevel() == 0 {
			if r, err = e.Report(f.cmd.Context(), f.level, f.seed); err != nil {
				return err
			}
		}
		return page.WriteReport(w, e, r, options)
	})
}
