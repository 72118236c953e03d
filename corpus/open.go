package corpus

import (
	"context"
	"fmt"
	"os"

	"github.com/assay/assay/internal/files/input"
)

// openStore opens what is at path, by its content. A table that is read later
// is closed till then if it can be opened again, so that a corpus may have any number.
func (s *Source) openStore(ctx context.Context, path string) (store, []string, error) {
	o := s.options
	encoding, err := input.LookupEncoding(o.Encoding)
	if err != nil {
		return nil, nil, err
	}
	info, statErr := os.Stat(path)
	inMemory := input.InMemory(ctx, path)
	onDisk := path != "-" && inMemory == nil && statErr == nil
	if onDisk && info.IsDir() {
		input.Record(ctx, info)
		t, err := listFolder(ctx, path)
		if err != nil {
			return nil, nil, err
		}
		return s.openTree(ctx, encoding, t)
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, nil, err
	}
	var t *tree
	if f.HasPrefix("PK\x03\x04") || f.HasPrefix("PK\x05\x06") {
		t, err = listZip(f)
	} else if f.IsTar() {
		t, err = listTar(f)
	}
	if err != nil {
		f.Close()
		return nil, nil, err
	} else if t != nil {
		return s.openTree(ctx, encoding, t)
	}

	p := s.newTableStore(encoding, func() {})
	if onDisk && info.Mode().IsRegular() {
		p.reopen = func(ctx context.Context) (*input.File, error) { return input.Open(ctx, path) }
	} else if inMemory != nil {
		p.reopen = func(ctx context.Context) (*input.File, error) {
			return input.Open(input.WithSources(ctx, nil, []input.Table{*inMemory}), path)
		}
	}
	notes, err := p.open(ctx, f)
	if len(s.stores) > 0 && p.reopen != nil {
		p.closeFile()
	}
	return p, notes, err
}

// openTree opens class folders, or the table that is an archive's only file.
func (s *Source) openTree(ctx context.Context, encoding input.Encoding, t *tree) (p store, notes []string, err error) {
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
		return nil, nil, err
	case len(texts) == 0:
		return nil, nil, t.noClasses(t.files)
	case o.Group != "":
		return nil, nil, input.At(t.name, 0, noGroups.Err("group"))
	case o.Pair != "":
		return nil, nil, input.At(t.name, 0, noGroups.Err("pair"))
	case o.Text != "" || o.Label != "":
		notes = append(notes, t.name+": class folders have no columns, so --text and --label do not apply")
	}
	folder := &folderStore{t, texts, encoding}
	what := "labels from the folders' names"
	if !folder.labelled() {
		if !o.LabelsOptional && folder.has("") {
			return nil, nil, t.noClasses(texts)
		}
		what = "no labels outside class folders"
	}
	notes = append(notes, fmt.Sprintf("%s: a text in each file, %s", t.name, what))
	return folder, append(notes, t.passedNotes()...), nil
}

func (s *Source) openMember(ctx context.Context, encoding input.Encoding, t *tree) (store, []string, error) {
	member := t.files[0]
	p := s.newTableStore(encoding, t.release)
	p.reopen = func(ctx context.Context) (*input.File, error) {
		r, err := member.content.Open() // an archive's member holds nothing that needs closing
		if err != nil {
			return nil, input.At(t.nameOf(member.path), 0, err)
		}
		return input.NewFile(ctx, t.nameOf(member.path), r, member.size)
	}
	f, err := p.reopen(ctx)
	if err != nil {
		return nil, nil, err
	}
	notes, err := p.open(ctx, f)
	return p, append(t.passedNotes(), notes...), err
}
