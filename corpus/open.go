package corpus

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

// openPath adds what is at path to s, by its content.
func (s *Source) openPath(ctx context.Context, path string) error {
	encoding, err := input.LookupEncoding(s.options.Encoding)
	if err != nil {
		return err
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return err
	}
	var t *tree
	switch {
	case f.IsFolder && table.IsFolder(path):
		return s.openParts(ctx, encoding, path)
	case f.IsFolder:
		t, err = listFolder(ctx, path)
	case f.HasPrefix("PK\x03\x04") || f.HasPrefix("PK\x05\x06"):
		t, err = listZip(f, encoding)
	case f.IsTar():
		t, err = listTar(f)
	}
	if err != nil {
		f.Close()
		return err
	} else if t != nil {
		return s.openTree(ctx, encoding, t)
	}
	p := s.newTableStore(encoding, func() {})
	if held := f.Table; held != nil {
		p.reopen = func(ctx context.Context) (*input.File, error) {
			return input.Open(input.WithSources(ctx, nil, []input.Table{*held}), path)
		}
	} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && path != "-" {
		p.reopen = opener(path)
	}
	return s.addTable(ctx, p, f)
}

func opener(path string) func(context.Context) (*input.File, error) {
	return func(ctx context.Context) (*input.File, error) { return input.Open(ctx, path) }
}

// addTable takes over f, or opens the store's file if f is nil. A table that is
// read later is closed till then if it can be opened again, so that a corpus may have any number.
func (s *Source) addTable(ctx context.Context, p *tableStore, f *input.File) (err error) {
	if f == nil {
		if f, err = p.reopen(ctx); err != nil {
			return err
		}
	}
	if err := p.open(ctx, f); err != nil {
		return err
	}
	if len(s.stores) > 0 && p.reopen != nil {
		p.closeFile()
	}
	s.stores, s.notices = append(s.stores, p), append(s.notices, p.notices()...)
	return nil
}

// openParts opens a folder that is one table, or the data sets of a DatasetDict.
func (s *Source) openParts(ctx context.Context, encoding input.Encoding, dir string) error {
	names, err := table.Splits(ctx, dir)
	if err != nil {
		return err
	}
	known := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return splitNamed(name) == "" })
	if len(known) == 0 {
		known = []string{""}
	} else if others := slices.DeleteFunc(names, func(name string) bool { return splitNamed(name) != "" }); len(others) > 0 {
		s.notices = append(s.notices, passedOver.With(others).About(dir))
	}
	for _, name := range known {
		p := s.newTableStore(encoding, func() {})
		p.split, p.reopen = splitNamed(name), opener(filepath.Join(dir, name))
		if err := s.addTable(ctx, p, nil); err != nil {
			return err
		}
	}
	return nil
}

// openTree opens class folders, or the table that is an archive's only file.
func (s *Source) openTree(ctx context.Context, encoding input.Encoding, t *tree) (err error) {
	o := s.options
	defer func() {
		if err != nil {
			t.release()
		}
	}()
	if t.format != "folder" && len(t.files) == 1 {
		return s.openMember(ctx, encoding, t)
	}
	texts, err := t.arrange(encoding)
	switch {
	case err != nil:
		return err
	case len(texts) == 0:
		return t.noClasses(t.files)
	case o.Group != "":
		return input.At(t.name, 0, noColumnFor.Err("group"))
	case o.Pair != "":
		return input.At(t.name, 0, noColumnFor.Err("pair"))
	case o.Text != "" || o.Label != "":
		s.notices = append(s.notices, foldersHaveNoColumns.With().About(t.name))
	}
	folder, how := &folderStore{t, texts, encoding}, folderLabels
	if !folder.labelled() {
		if !o.LabelsOptional && folder.has("") {
			return t.noClasses(texts)
		}
		how = folderWithoutLabels
	}
	for _, text := range texts {
		if onDisk, ok := text.content.(diskFile); ok {
			input.Record(ctx, onDisk.info)
		}
	}
	s.stores, s.notices = append(s.stores, folder), slices.Concat(s.notices, []notice.Notice{how.With().About(t.name)}, t.passedNotices())
	return nil
}

func (s *Source) openMember(ctx context.Context, encoding input.Encoding, t *tree) error {
	member := t.files[0]
	p := s.newTableStore(encoding, t.release)
	p.reopen = func(ctx context.Context) (*input.File, error) {
		r, err := member.content.Open() // an archive's member holds nothing that needs closing
		if err != nil {
			return nil, input.At(t.nameOf(member.path), 0, err)
		}
		return input.NewFile(ctx, t.nameOf(member.path), r, member.size)
	}
	s.notices = append(s.notices, t.passedNotices()...)
	return s.addTable(ctx, p, nil)
}
