package learn

// Lanes hold one number for each of the classes that a solver fits at once.
// Eight classes cost little more than one, since fetching a feature's cache line
// is most of the work; but with few classes and many features, one lane keeps
// the weights in a nearer cache and gives more cores something to do.
type lanes interface{ [1]float32 | [8]float32 }

// A cell is a feature's weights, and how freely each may move.
type cell[L lanes] struct{ weights, leeway L }

// Kernels are the solver's inner loops. A sum adds its terms into four partial
// sums in turn, and the last few all into the first: the assembly and the Go
// below follow that order, and so give the same bits.
type kernels[L lanes] struct {
	// weights and leeway add up those of some features, and move adds step times their leeway to their weights.
	weights, leeway func(sum *L, cells []cell[L], features []uint32)
	move            func(step *L, cells []cell[L], features []uint32)
	// dot multiplies weights by values and adds them up, and add adds step times the values to the weights.
	dot func(sum *L, weights []L, values []float32)
	add func(step *L, weights []L, values []float32)
}

var oneLane = kernels[[1]float32]{
	weights: func(sum *[1]float32, cells []cell[[1]float32], features []uint32) {
		sum[0] = sumOf(features, func(feature uint32) float32 { return cells[feature].weights[0] })
	},
	leeway: func(sum *[1]float32, cells []cell[[1]float32], features []uint32) {
		sum[0] = sumOf(features, func(feature uint32) float32 { return cells[feature].leeway[0] })
	},
	move: move[[1]float32], dot: dot[[1]float32], add: add[[1]float32],
}

var eightLanesInGo = kernels[[8]float32]{
	weights: func(sum *[8]float32, cells []cell[[8]float32], features []uint32) {
		sumEight(sum, features, func(feature uint32) *[8]float32 { return &cells[feature].weights })
	},
	leeway: func(sum *[8]float32, cells []cell[[8]float32], features []uint32) {
		sumEight(sum, features, func(feature uint32) *[8]float32 { return &cells[feature].leeway })
	},
	move: move[[8]float32], dot: dot[[8]float32], add: add[[8]float32],
}

func sumOf(features []uint32, value func(uint32) float32) float32 {
	var a, b, c, d float32
	for ; len(features) >= 4; features = features[4:] {
		a += value(features[0])
		b += value(features[1])
		c += value(features[2])
		d += value(features[3])
	}
	for _, feature := range features {
		a += value(feature)
	}
	return (a + b) + (c + d)
}

// sumEight makes one partial sum after another, so that its eight lanes stay in registers.
func sumEight(sum *[8]float32, features []uint32, of func(uint32) *[8]float32) {
	var partial [4][8]float32
	whole := len(features) &^ 3
	for k := range partial {
		var a, b, c, d, e, f, g, h float32
		end := whole
		if k == 0 {
			end = len(features)
		}
		for i := k; i < end; i++ {
			x := of(features[i])
			a, b, c, d, e, f, g, h = a+x[0], b+x[1], c+x[2], d+x[3], e+x[4], f+x[5], g+x[6], h+x[7]
			if i < whole {
				i += 3
			}
		}
		partial[k] = [8]float32{a, b, c, d, e, f, g, h}
	}
	*sum = total(&partial)
}

func total[L lanes](partial *[4]L) (sum L) {
	for lane := range len(sum) {
		sum[lane] = (partial[0][lane] + partial[1][lane]) + (partial[2][lane] + partial[3][lane])
	}
	return sum
}

func move[L lanes](step *L, cells []cell[L], features []uint32) {
	for lane := range len(*step) {
		by := (*step)[lane]
		if by == 0 {
			continue
		}
		for _, feature := range features {
			c := &cells[feature]
			c.weights[lane] += float32(by * c.leeway[lane])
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
