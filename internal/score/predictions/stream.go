package predictions

import (
	"context"
	"errors"
	"iter"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/work/parallel"
)

type blocks = iter.Seq2[*Rows, error]

// Rows yields the rows in order, without those that --skip-bad-rows skips, and
// with each score bound to its class. A block is valid until the next, and its
// values may be changed. It may be called once.
func (src *Source) Rows(ctx context.Context) iter.Seq2[*Rows, error] {
	var parts []*part
	for i, s := range src.sheets() {
		p := &part{sheet: s, blocks: src.scan(ctx, s), lined: s.Format == table.Text && len(s.Columns) == 1}
		if i == 0 && len(src.main) > 0 {
			p.blocks, p.lined = src.scanFiles(ctx), p.lined && len(src.spec.Files) == 1
		}
		if f := s.fields[pred]; p.lined && !s.HasHeader && f != nil && f.form == freeText {
			p.blocks = withBlankAnswers(p.blocks, src.Classes.ID(NoAnswer))
		}
		parts = append(parts, p)
	}
	rows := withoutRejected(parts[0].blocks)
	if len(parts) > 1 {
		rows = src.sideBySide(parts)
	}
	if src.opened.Width > 1 && !src.opened.MultiLabel {
		rows = src.bound(rows)
	}
	if src.opened.Softmax {
		rows = src.asProbabilities(rows)
	}
	return func(yield func(*Rows, error) bool) {
		for block, err := range rows {
			if !yield(block, err) || err != nil {
				return
			}
		}
		if err := src.checkUnread(); err != nil {
			yield(nil, src.Explain(err))
		}
	}
}

func withoutRejected(all blocks) blocks {
	return func(yield func(*Rows, error) bool) {
		kept := new(Rows)
		for rows, err := range all {
			if err == nil && rows.rejected != nil {
				kept.Reset()
				for row := range rows.Len() {
					if !rows.rejected[row] {
						kept.Append(rows, row)
					}
				}
				rows = kept
			}
			if (err != nil || rows.Len() > 0) && !yield(rows, err) {
				return
			}
		}
	}
}

// withBlankAnswers makes a row of each empty line between answers that are a line each.
func withBlankAnswers(all blocks, noAnswer int) blocks {
	return func(yield func(*Rows, error) bool) {
		line, filled := 0, new(Rows)
		for rows, err := range all {
			if err != nil {
				yield(nil, err)
				return
			}
			filled.Reset()
			for row, next := range rows.Lines {
				for line++; line <= next; line++ {
					filled.Lines, filled.Pred = append(filled.Lines, line), append(filled.Pred, noAnswer)
					filled.rejected = append(filled.rejected, line == next && rows.isRejected(row))
				}
				line, filled.Pred[filled.Len()-1] = next, rows.Pred[row]
			}
			if !yield(filled, nil) {
				return
			}
		}
	}
}

var errStopped = errors.New("the reader stopped")

// scan yields the rows of a sheet in order, with the rejected ones marked.
func (src *Source) scan(ctx context.Context, s *sheet) blocks {
	return func(yield func(*Rows, error) bool) {
		if src.opened.MultiLabel && s.hasOnlyJoinedLabels() {
			s.ExpectBlankRows()
		}
		decoders := make([]*decoder, parallel.Workers())
		spare, isFilledIn := make(chan *Rows, 4*len(decoders)), false
		err := table.Scan(ctx, s.Table, s.scanned(), func(worker int, b *table.Block) (rows *Rows, err error) {
			if decoders[worker] == nil {
				decoders[worker] = src.newDecoder(s)
			}
			select {
			case rows = <-spare:
				rows.Reset()
			default:
				rows = new(Rows)
			}
			return rows, decoders[worker].decode(b, rows)
		}, func(rows *Rows) error {
			s.count(rows)
			if rows.filledIn != "" && !isFilledIn {
				isFilledIn = true
				src.doubtOnce(abstentionFilled.With(rows.filledIn))
			}
			if rows.lacksScore {
				src.doubtOnce(laterOverruled.With())
			}
			if !yield(rows, nil) {
				return errStopped
			}
			select {
			case spare <- rows:
			default:
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// scanFiles reads Files one after another, with only one open at a time.
func (src *Source) scanFiles(ctx context.Context) blocks {
	return func(yield func(*Rows, error) bool) {
		for i := range src.spec.Files {
			s, err := src.file(ctx, i)
			if err != nil {
				yield(nil, err)
				return
			}
			for rows, err := range src.scan(ctx, s) {
				if err == nil && rows.Len() > 0 && len(s.Sample) == 0 {
					rows, err = nil, s.Fault(noFirstRows.Err())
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
	src.main = append(src.main, s)
	if len(s.Sample) == 0 {
		return s, nil
	}
	if err := src.choose(s); err != nil {
		return nil, err
	}
	fields := src.fieldsWith(s)
	if err := src.settle(fields); err != nil {
		return nil, err
	}
	s.announce()
	if fields[truth] == nil || !src.shapeOf(fields).Equal(src.opened) {
		return nil, s.Fault(otherColumns.Err(src.Name, s.Listed()))
	}
	s.takeExtrasOf(src.first)
	s.counted = src.main[i-1].counted
	return s, nil
}
