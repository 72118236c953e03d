package predictions

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/assay/assay/internal/files/table"
)

// Rows yields the rows in order, without those that --skip-bad-rows skips. A
// block is valid until the next. It may be called once.
func (src *Source) Rows(ctx context.Context) iter.Seq2[*Rows, error] {
	var parts []*part
	if len(src.main) > 0 {
		last := src.main[len(src.main)-1]
		parts = append(parts, &part{name: src.Name, hasIDs: last.fields[id] != nil, blocks: src.scanFiles(ctx)})
	}
	for _, r := range roles {
		if s := src.own[r]; s != nil {
			parts = append(parts, &part{s.Name, s.fields[id] != nil, s.Format == table.Text && len(s.Columns) == 1, src.scan(ctx, s)})
		}
	}
	if len(parts) > 1 {
		how := "by id"
		if slices.ContainsFunc(parts, func(p *part) bool { return !p.hasIDs }) {
			how = "by their order (--id names a column to match them by)"
		}
		src.spec.Note("the files' rows are matched " + how)
		return sideBySide(parts, src.spec.Table.BadRows)
	}
	return func(yield func(*Rows, error) bool) {
		kept := new(Rows)
		for rows, err := range parts[0].blocks {
			if err == nil && rows.rejected != nil {
				kept.Reset()
				for row := range rows.Len() {
					if !rows.rejected[row] {
						kept.Append(rows, row)
					}
				}
				rows = kept
			}
			if !yield(rows, err) {
				return
			}
		}
	}
}

// scanFiles reads Files one after another, with only one open at a time.
func (src *Source) scanFiles(ctx context.Context) iter.Seq2[*Rows, error] {
	return func(yield func(*Rows, error) bool) {
		for i := range src.spec.Files {
			s, err := src.file(ctx, i)
			if err != nil {
				yield(nil, err)
				return
			}
			for rows, err := range src.scan(ctx, s) {
				if err == nil && rows.Len() > 0 && len(s.Sample) == 0 {
					rows, err = nil, s.Errorf("none of its first lines is a row, so its columns cannot be chosen")
				}
				if !yield(rows, err) || err != nil {
					return
				}
			}
			s.close()
		}
	}
}

// file returns one of Files, with fields like those of the first.
func (src *Source) file(ctx context.Context, i int) (*sheet, error) {
	if i < len(src.main) {
		return src.main[i], nil
	}
	s, err := src.openSheet(ctx, src.spec.Files[i])
	if err != nil {
		return nil, err
	}
	if src.main = append(src.main, s); len(s.Sample) == 0 {
		return s, nil
	}
	if err := src.choose(s); err != nil {
		return nil, err
	}
	fields := maps.Clone(src.own)
	for r := range s.fields {
		fields[r] = s
	}
	if fields[score] == s {
		if err := src.nameScores(fields); err != nil {
			return nil, err
		}
	}
	shape := src.shapeOf(fields)
	if shape.MultiLabel = shape.MultiLabel || src.Shape.MultiLabel; fields[truth] == nil || !shape.Equal(src.Shape) {
		return nil, s.Errorf("its columns do not match those of %s, so the two cannot be read as one. %s", src.Name, s.Listing())
	}
	return s, nil
}
