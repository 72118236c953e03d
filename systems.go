package assay

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// A system is a name, and a pattern for the files or the names of its runs.
type system struct{ name, pattern string }

type systems []system

// parseSystems reads NAME=GLOB, or NAME=GLOB,GLOB.
func parseSystems(ctx context.Context, given []string) (all systems, err error) {
	for _, text := range given {
		name, patterns, _ := strings.Cut(text, "=")
		if name == "" || patterns == "" {
			return nil, badSystem.Err(text)
		}
		if input.Exists(ctx, patterns) {
			all = append(all, system{name, patterns})
			continue
		}
		for pattern := range strings.SplitSeq(patterns, ",") {
			if _, err := filepath.Match(pattern, ""); err != nil {
				return nil, badSystem.Err(text)
			}
			all = append(all, system{name, pattern})
		}
	}
	return all, nil
}

// addFiles appends the files that the patterns find, and that are not there yet. A pattern
// that matches one of the other models is meant for those, and not for whatever lies in the folder.
func (all systems) addFiles(ctx context.Context, files, others []string) []string {
	files = slices.Clone(files)
	for _, s := range all {
		if slices.ContainsFunc(others, s.matches) {
			continue
		}
		found, _ := filepath.Glob(s.pattern) // the pattern has been checked
		if input.Exists(ctx, s.pattern) {
			found = []string{s.pattern}
		}
		for _, path := range found {
			if !slices.ContainsFunc(files, func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) }) {
				files = append(files, path)
			}
		}
	}
	return files
}

func (s system) matches(name string) bool {
	pattern, name := filepath.Clean(s.pattern), filepath.Clean(name)
	matches, _ := filepath.Match(pattern, name) // the pattern has been checked
	return matches || pattern == name
}

func (s system) has(m modelSpec) bool {
	return s.matches(m.name) || slices.ContainsFunc(m.Files, s.matches)
}

// assign gives each model that a pattern matches its system.
func (all systems) assign(models []modelSpec) error {
	for _, s := range all {
		if !slices.ContainsFunc(models, s.has) {
			return emptySystem.Err(s.name, s.pattern)
		}
		for i, m := range models {
			switch {
			case !s.has(m):
			case m.system != "" && m.system != s.name:
				return inTwoSystems.Err(m.name, m.system, s.name)
			default:
				models[i].system = s.name
			}
		}
	}
	for _, m := range models {
		if m.system == "" && slices.ContainsFunc(all, func(s system) bool { return s.name == m.name }) {
			return nameTwice.Err(m.name)
		}
	}
	return nil
}

var (
	badSystem = notice.Define(notice.Misuse, "bad_system",
		"{text:q} is not a system. Write a name and its files, in quotes for the shell: {--system 'bert=bert-seed*.csv'}",
		"{text:q} 不是一个系统。请写出名称和对应的文件，并在 shell 中加引号：{--system 'bert=bert-seed*.csv'}")
	emptySystem = notice.Define(notice.Failure, "empty_system",
		"the system {system} has no run: {pattern} matches no file and no model", "系统 {system} 没有任何运行：{pattern} 没有匹配到文件或模型")
	inTwoSystems = notice.Define(notice.Misuse, "in_two_systems",
		"{model} is a run of both {system} and {other}", "{model} 同时属于系统 {system} 和 {other}")
)
