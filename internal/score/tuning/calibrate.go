package tuning

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/search"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/stats"
)

const keptDigits = 5

// calibrate gives the rule the calibration with the least log loss.
func (t *Task) calibrate(r *rule.Rule, s *stats.Sample) {
	weights := weightsOf(s)
	trials := func(column int, succeeded func(row int) bool) []trial {
		all := make([]trial, s.Len())
		for row := range all {
			all[row] = trial{search.Logit(scoresOf(s, row)[column], r.Scale != rule.Margins), weights[row], succeeded(row)}
		}
		return all
	}
	classes := t.classOfPlaces()
	switch {
	case t.Confidence:
		r.Platt = map[string]rule.Sigmoid{"": platt(trials(0, func(row int) bool { return s.Pred[row] == s.Truth[row] }), nil)}
	case r.Multilabel:
		byLabel := make([][]trial, len(classes))
		for column, label := range classes {
			byLabel[column] = trials(column, func(row int) bool { return slices.Contains(s.TruthSets[row], label) })
		}
		shared := platt(slices.Concat(byLabel...), nil)
		r.Platt = map[string]rule.Sigmoid{}
		for column, label := range s.Columns {
			r.Platt[label] = platt(byLabel[column], &shared)
		}
	case r.Positive != "":
		column := slices.Index(s.Columns, r.Positive)
		isPositive := func(row int) bool { return s.Truth[row] == classes[column] }
		r.Platt = map[string]rule.Sigmoid{r.Positive: platt(trials(column, isPositive), nil)}
	default:
		r.Temperature = temperature(s, t.placeOfClasses(), weights, r.Scale != rule.Margins)
	}
}

// A trial is a logit, and whether what it speaks for came true.
type trial struct {
	logit, weight float64
	succeeded     bool
}

// platt fits a sigmoid by Newton's method. As Platt did, it aims just short of 0
// and 1, which keeps the slope finite. A prior, unless nil, pulls like a few rows.
func platt(trials []trial, prior *rule.Sigmoid) rule.Sigmoid {
	var successes, failures, scale float64
	for _, t := range trials {
		if t.succeeded {
			successes += t.weight
		} else {
			failures += t.weight
		}
		scale = max(scale, math.Abs(t.logit))
	}
	f := plattFit{trials: trials, scale: max(scale, 1e-100), high: (successes + 1) / (successes + 2), low: 1 / (failures + 2)}
	at := [2]float64{0, math.Log((successes + 1) / (failures + 1))}
	f.pull = [2]float64{1e-9, 1e-9} // enough to settle what the rows leave open
	if prior != nil {
		at = [2]float64{prior.Slope * f.scale, prior.Intercept}
		f.prior, f.pull = at, [2]float64{4 / max(float64(at[0]*at[0]), 1e-6), 0.25}
	}
	loss, step := f.evaluate(at)
	for tries := 0; tries < 200 && math.Abs(step[0])+math.Abs(step[1]) > 1e-7; tries++ {
		next := [2]float64{at[0] + step[0], at[1] + step[1]}
		nextLoss, nextStep := f.evaluate(next)
		if nextLoss <= loss {
			at, loss, step = next, nextLoss, nextStep
		} else {
			step = [2]float64{step[0] / 2, step[1] / 2}
		}
	}
	return rule.Sigmoid{Slope: search.Round(at[0]/f.scale, keptDigits), Intercept: search.Round(at[1], keptDigits)}
}

// A plattFit is a loss of a slope, for logits divided by scale, and an intercept.
type plattFit struct {
	trials           []trial
	scale, low, high float64
	prior, pull      [2]float64
}

func (f *plattFit) evaluate(at [2]float64) (loss float64, step [2]float64) {
	var slope [2]float64
	curve, cross := f.pull, 0.0
	for i := range at {
		slope[i] = float64(f.pull[i] * (at[i] - f.prior[i]))
		loss += float64(slope[i]*(at[i]-f.prior[i])) / 2
	}
	for _, t := range f.trials {
		x, aim := t.logit/f.scale, f.low
		if t.succeeded {
			aim = f.high
		}
		z := float64(at[0]*x) + at[1]
		p := search.Sigmoid(z)
		loss += float64(t.weight * (max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))) - float64(aim*z)))
		miss, bend := float64(t.weight*(p-aim)), float64(t.weight*p*(1-p))
		slope[0], slope[1] = slope[0]+float64(miss*x), slope[1]+miss
		curve[0], curve[1], cross = curve[0]+float64(bend*x*x), curve[1]+bend, cross+float64(bend*x)
	}
	determinant := float64(curve[0]*curve[1]) - float64(cross*cross)
	return loss, [2]float64{
		(float64(cross*slope[1]) - float64(curve[1]*slope[0])) / determinant,
		(float64(cross*slope[0]) - float64(curve[0]*slope[1])) / determinant,
	}
}

// temperature finds where the log loss, which is convex in the inverse temperature, stops falling.
// Rows whose truth has no score are left out.
func temperature(s *stats.Sample, places []int, weights []float64, areProbabilities bool) float64 {
	width := len(s.Columns)
	logits, spread, hasMistakes := make([]float64, len(s.Scores)), 0.0, false // each row's highest is 0
	for row, truth := range s.Truth {
		scores := scoresOf(s, row)
		highest := search.Logarithm(slices.Max(scores), areProbabilities)
		for i, score := range scores {
			logits[row*width+i] = search.Logarithm(score, areProbabilities) - highest
			spread -= logits[row*width+i] / float64(len(logits))
		}
		hasMistakes = hasMistakes || places[truth] < width && logits[row*width+places[truth]] < 0
	}
	if spread == 0 || math.IsInf(spread, 0) {
		return 1
	}
	doubt := 0.0
	if !hasMistakes { // the loss would fall for ever
		doubt = 1 / float64(s.Len()+2)
	}
	derivatives := func(inverse float64) (slope, curve float64) {
		for row, truth := range s.Truth {
			if places[truth] >= width {
				continue
			}
			var total, mean, square, plain float64
			for _, z := range logits[row*width:][:width] {
				p := math.Exp(inverse * z)
				total, mean, square, plain = total+p, mean+float64(p*z), square+float64(p*z*z), plain+z
			}
			mean /= total
			aim := float64((1-doubt)*logits[row*width+places[truth]]) + doubt*plain/float64(width)
			slope += float64(weights[row] * (mean - aim))
			curve += float64(weights[row] * (square/total - float64(mean*mean)))
		}
		return slope, curve
	}
	low, high, inverse := 1e-4/spread, 1e4/spread, 4/spread
	for range 100 {
		slope, curve := derivatives(inverse)
		if slope > 0 {
			high = inverse
		} else {
			low = inverse
		}
		next := inverse - slope/curve
		if !(next >= low && next <= high) {
			next = math.Sqrt(low) * math.Sqrt(high)
		}
		if math.Abs(next-inverse) < 1e-7*inverse {
			break
		}
		inverse = next
	}
	return search.Round(1/inverse, keptDigits)
}
