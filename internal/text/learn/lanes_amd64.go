//go:build !purego

package learn

import "golang.org/x/sys/cpu"

//go:generate go run -C _asm . -out ../lanes_amd64.s

// The assembly checks no bounds. Every feature of a matrix has a cell, and every value of a vector a weight.

//go:noescape
func sumAVX(sum, first *[8]float32, features []uint32)

//go:noescape
func moveAVX(step, first *[8]float32, features []uint32)

//go:noescape
func dotAVX(sum, first *[8]float32, values []float32)

//go:noescape
func addAVX(step, first *[8]float32, values []float32)

func eightLanes() kernels[[8]float32] {
	if !cpu.X86.HasAVX {
		return eightLanesInGo
	}
	type cells = []cell[[8]float32]
	return kernels[[8]float32]{
		weights: func(sum *[8]float32, c cells, features []uint32) { sumAVX(sum, &c[0].weights, features) },
		leeway:  func(sum *[8]float32, c cells, features []uint32) { sumAVX(sum, &c[0].leeway, features) },
		move:    func(step *[8]float32, c cells, features []uint32) { moveAVX(step, &c[0].weights, features) },
		dot:     func(sum *[8]float32, w [][8]float32, values []float32) { dotAVX(sum, &w[0], values) },
		add:     func(step *[8]float32, w [][8]float32, values []float32) { addAVX(step, &w[0], values) },
	}
}
