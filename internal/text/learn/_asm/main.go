// This program writes lanes_amd64.s. It is a module of its own, so that assay does not depend on avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	laneBytes = 32
	cellShift = 6 // a cell is two sets of lanes
)

func main() {
	ConstraintExpr("!purego")

	TEXT("sumAVX", NOSPLIT, "func(sum, first *[8]float32, features []uint32)")
	first, features, count := pointer("first"), base("features"), length("features")
	accumulate(count, func(i int, sum VecVirtual) {
		VADDPS(cell(first, features, i), sum, sum)
	}, func(n int) { ADDQ(U8(4*n), features) })

	TEXT("moveAVX", NOSPLIT, "func(step, first *[8]float32, features []uint32)")
	first, features, count = pointer("first"), base("features"), length("features")
	update(count, func(product VecVirtual) Mem {
		weights := cell(first, features, 0)
		VMOVUPS(weights.Offset(laneBytes), product)
		ADDQ(U8(4), features)
		return weights
	})

	TEXT("dotAVX", NOSPLIT, "func(sum, first *[8]float32, values []float32)")
	first, values, count := pointer("first"), base("values"), length("values")
	accumulate(count, func(i int, sum VecVirtual) {
		product := YMM()
		VBROADCASTSS(Mem{Base: values, Disp: 4 * i}, product)
		VMULPS(Mem{Base: first, Disp: laneBytes * i}, product, product)
		VADDPS(product, sum, sum)
	}, func(n int) {
		ADDQ(U8(4*n), values)
		ADDQ(U32(laneBytes*n), first)
	})

	TEXT("addAVX", NOSPLIT, "func(step, first *[8]float32, values []float32)")
	first, values, count = pointer("first"), base("values"), length("values")
	update(count, func(product VecVirtual) Mem {
		VBROADCASTSS(Mem{Base: values}, product)
		ADDQ(U8(4), values)
		ADDQ(U8(laneBytes), first)
		return Mem{Base: first, Disp: -laneBytes}
	})

	Generate()
}

func pointer(name string) Register { return Load(Param(name), GP64()) }
func base(name string) Register    { return Load(Param(name).Base(), GP64()) }
func length(name string) Register  { return Load(Param(name).Len(), GP64()) }

// cell addresses the cell of the i-th feature.
func cell(first, features Register, i int) Mem {
	offset := GP64()
	MOVL(Mem{Base: features, Disp: 4 * i}, offset.As32())
	SHLQ(U8(cellShift), offset)
	return Mem{Base: first, Index: offset, Scale: 1}
}

// accumulate adds count terms into four sums in turn, the last few all into the first, and stores the total in *sum.
func accumulate(count Register, term func(i int, sum VecVirtual), advance func(n int)) {
	sums := []VecVirtual{YMM(), YMM(), YMM(), YMM()}
	for _, sum := range sums {
		VXORPS(sum, sum, sum)
	}
	loop := func(name, next string, n int) {
		Label(name)
		CMPQ(count, U8(n))
		JL(LabelRef(next))
		for i := range n {
			term(i, sums[i])
		}
		advance(n)
		SUBQ(U8(n), count)
		JMP(LabelRef(name))
	}
	loop("fours", "ones", 4)
	loop("ones", "done", 1)
	Label("done")
	VADDPS(sums[1], sums[0], sums[0])
	VADDPS(sums[3], sums[2], sums[2])
	VADDPS(sums[2], sums[0], sums[0])
	VMOVUPS(sums[0], Mem{Base: pointer("sum")})
	VZEROUPPER()
	RET()
}

// update adds *step times a factor to count sets of weights. next loads the factor and says where the weights are.
func update(count Register, next func(factor VecVirtual) Mem) {
	step, product := YMM(), YMM()
	VMOVUPS(Mem{Base: pointer("step")}, step)
	Label("loop")
	SUBQ(U8(1), count)
	JL(LabelRef("done"))
	weights := next(product)
	VMULPS(step, product, product)
	VADDPS(weights, product, product)
	VMOVUPS(product, weights)
	JMP(LabelRef("loop"))
	Label("done")
	VZEROUPPER()
	RET()
}
