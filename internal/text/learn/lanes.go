package learn

// Lanes hold one number for each of the classes that a solver fits at once.
// Eight classes cost little more than one, since fetching a feature's cache line
// is most of the work; but with few classes and long texts, one lane keeps
// the weights in a nearer cache and gives more cores something to do.
type lanes interface{ [1]float32 | [8]float32 }

// Kernels are the solver's inner loops. A sum adds its terms into four partial
// sums in turn, and the last few all into the first: the assembly and the Go
// below follow that order, and so give the same bits.
type kernels[L lanes] struct {
	// gather adds up the values of some features, and move adds step times their leeway to their weights.
	gather func(sum *L, values []L, features []uint32)
	move   func(step *L, weights, leeway []L, features []uint32)
	// dot multiplies weights by values and adds them up, and add adds step times the values to the weights.
	dot func(sum *L, weights []L, values []float32)
	add func(step *L, weights []L, values []float32)
}

var (
	oneLane        = kernels[[1]float32]{gatherOne, move[[1]float32], dot[[1]float32], add[[1]float32]}
	eightLanesInGo = kernels[[8]float32]{gatherEight, move[[8]float32], dot[[8]float32], add[[8]float32]}
)

func gatherOne(sum *[1]float32, values [][1]float32, features []uint32) {
	var a, b, c, d float32
	for ; len(features) >= 4; features = features[4:] {
		a += values[features[0]][0]
		b += values[features[1]][0]
		c += values[features[2]][0]
		d += values[features[3]][0]
	}
	for _, feature := range features {
		a += values[feature][0]
	}
	sum[0] = (a + b) + (c + d)
}

// gatherEight makes one partial sum after another, so that its eight lanes stay in registers.
func gatherEight(sum *[8]float32, values [][8]float32, features []uint32) {
	var partial [4][8]float32
	whole := len(features) &^ 3
	for k := range partial {
		var a, b, c, d, e, f, g, h float32
		end := whole
		if k == 0 {
			end = len(features)
		}
		for i := k; i < end; i++ {
			x := &values[features[i]]
			a, b, c, d, e, f, g, h = a+x[0], b+x[1], c+x[2], d+x[3], e+x[4], f+x[5], g+x[6], h+x[7]
			if i < whole {
				i += 3
			}
		}
		partial[k] = [8]float32{a, b, c, d, e, f, g, h}
	}
	for lane := range sum {
		sum[lane] = (partial[0][lane] + partial[1][lane]) + (partial[2][lane] + partial[3][lane])
	}
}

func move[L lanes](step *L, weights, leeway []L, features []uint32) {
	leeway = leeway[:len(weights)]
	for lane := range len(*step) {
		by := (*step)[lane]
		if by == 0 {
			continue
		}
		for _, feature := range features {
			weights[feature][lane] += float32(by * leeway[feature][lane])
		}
	}
}

func dot[L lanes](sum *L, weights []L, values []float32) {
	for lane := range len(*sum) {
		var a, b, c, d float32
		w, v := weights[:len(values)], values
		for ; len(v) >= 4 && len(w) >= 4; w, v = w[4:], v[4:] {
			a += float32(w[0][lane] * v[0])
			b += float32(w[1][lane] * v[1])
			c += float32(w[2][lane] * v[2])
			d += float32(w[3][lane] * v[3])
		}
		for i, value := range v {
			a += float32(w[i][lane] * value)
		}
		(*sum)[lane] = (a + b) + (c + d)
	}
}

func add[L lanes](step *L, weights []L, values []float32) {
	weights = weights[:len(values)]
	for lane := range len(*step) {
		by := (*step)[lane]
		if by == 0 {
			continue
		}
		for i, value := range values {
			weights[i][lane] += float32(by * value)
		}
	}
}
