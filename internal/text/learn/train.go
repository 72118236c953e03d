package learn

import (
	"context"
	"math/rand/v2"
	"slices"
)

// ladder holds the settings to choose from. The first suits labels that the texts
// all but decide; the later ones suit labels on which people would disagree.
var ladder = []Setting{
	{Cost: 0.7, Bayes: 1.3},
	{Cost: 0.25, Bayes: 0.7},
	{Cost: 0.08, Bayes: 0.3},
}

const (
	// A corpus is hard if the texts leave this share of the labels' uncertainty.
	hardShare = 0.4
	// Another setting is taken if it cuts the held-out loss by this share, on at least so many rows.
	worthwhile   = 0.002
	rowsToChoose = 200

	// With vectors, naive Bayes over the n-grams has less to say; unless the vectors turn out to be weak.
	bayesBesideVectors = 0.5
	weakVectors        = 0.1

	heldOutFolds = 5
	// Either so many held-out rows or so many of their scores are enough to calibrate on.
	calibrationRows   = 4000
	calibrationScores = 100_000
	mostScores        = 1 << 21
)

// Folds is into how many folds Train wants the rows dealt. A large corpus need not hold out a fifth.
func Folds(rows int) int { return max(heldOutFolds, rows/(2*calibrationRows)) }

func (p *Problem) enoughHeldOut() int {
	return max(min(calibrationRows, calibrationScores/p.targets.columns()), rowsToChoose)
}

// Usual is the setting that Train tries first.
func (p *Problem) Usual() Setting { return p.rung(p.firstRung()) }

func (p *Problem) firstRung() int {
	if p.targets.Multilabel {
		return 1
	}
	return 0
}

func (p *Problem) rung(rung int) Setting {
	setting := ladder[rung]
	if p.vectors.width > 0 {
		setting.Bayes, setting.Vectors = setting.Bayes*bayesBesideVectors, 1
	}
	return setting
}

// HeldOut is what a model would have said of rows that it had not seen.
type HeldOut struct {
	Rows          []int32
	Probabilities [][]float64
}

// Train fits a model to all rows. It chooses the setting, and calibrates, on
// fits without some of the folds. For a multi-label model it also returns their predictions.
func (p *Problem) Train(ctx context.Context, folds []int) (*Model, HeldOut, error) {
	trials := p.plan(folds)
	samples := p.samples(append(trials, trial{learnt: p.rowsWhere(func(int) bool { return true })}))
	s := &search{Problem: p, trials: trials, samples: samples}
	final := fit{from: samples[len(trials)], setting: p.Usual(), draft: p.newDraft()}
	var meanwhile []fit
	likelyToStand := !p.targets.Multilabel
	if likelyToStand { // so it is made at once, on the cores that the trials leave idle
		meanwhile = []fit{final}
	}
	if err := s.choose(ctx, meanwhile); err != nil {
		return nil, HeldOut{}, err
	}
	if !likelyToStand || s.best.setting != final.setting {
		final.setting = s.best.setting
		if err := p.run(ctx, []fit{final}); err != nil {
			return nil, HeldOut{}, err
		}
	}
	var held HeldOut
	if p.targets.Multilabel {
		held.Rows = s.best.held.rows
		for i := range held.Rows {
			held.Probabilities = append(held.Probabilities, p.probabilities(s.best.held, i, &s.best.calibration))
		}
	}
	return final.draft.finish(s.best.calibration), held, nil
}

// plan holds out one fold after another, until they have enough rows. A row is
// not tried on a fit that lacks its class, since the final model will not.
func (p *Problem) plan(folds []int) (trials []trial) {
	for fold, held := 0, 0; fold < heldOutFolds && held < p.enoughHeldOut(); fold++ {
		t := trial{learnt: p.rowsWhere(func(row int) bool { return folds[row] != fold })}
		known := make([]bool, p.targets.Classes)
		for _, row := range t.learnt {
			for _, class := range p.targets.rows[row] {
				known[class] = true
			}
		}
		t.held = p.rowsWhere(func(row int) bool {
			return folds[row] == fold && (p.targets.Multilabel || known[p.targets.rows[row][0]])
		})
		if len(t.held)*p.targets.columns() > mostScores {
			shuffle(rand.NewPCG(p.seed, 0), t.held)
			t.held = slices.Clone(t.held[:mostScores/p.targets.columns()])
		}
		if len(t.held) > 0 {
			trials, held = append(trials, t), held+len(t.held)
		}
	}
	return trials
}

// A search looks for the setting with the least held-out loss.
type search struct {
	*Problem
	trials  []trial
	samples []*sample
	best    *candidate
}

type candidate struct {
	setting     Setting
	held        heldOut
	calibration calibration
	loss        float64
}

// choose walks the ladder from the usual rung for as long as that pays: towards smoother
// settings if the corpus is hard, and else the other way. So most corpora need one trial.
func (s *search) choose(ctx context.Context, meanwhile []fit) error {
	if _, err := s.try(ctx, s.Usual(), meanwhile); err != nil || len(s.best.held.rows) < rowsToChoose {
		return err
	}
	direction := -1
	if s.best.loss > hardShare*s.targets.lossWithoutTexts(s.best.held.rows) {
		direction = 1
	}
	for rung := s.firstRung() + direction; rung >= 0 && rung < len(ladder); rung += direction {
		better, err := s.try(ctx, s.rung(rung), nil)
		if err != nil {
			return err
		}
		if !better {
			break
		}
	}
	if s.vectors.width == 0 {
		return nil
	}
	doubting := s.best.setting
	doubting.Bayes, doubting.Vectors = doubting.Bayes/bayesBesideVectors, weakVectors
	_, err := s.try(ctx, doubting, nil)
	return err
}

// try runs the trials with a setting, and keeps it if it is the best so far.
func (s *search) try(ctx context.Context, setting Setting, meanwhile []fit) (better bool, err error) {
	fits, held := s.fitsOf(s.trials, s.samples, setting)
	if err := s.run(ctx, append(meanwhile, fits...)); err != nil {
		return false, err
	}
	tried := &candidate{setting: setting, held: held}
	tried.calibration, tried.loss = s.targets.calibrate(held)
	better = s.best == nil || tried.loss < (1-worthwhile)*s.best.loss
	if better {
		s.best = tried
	}
	return better, nil
}
