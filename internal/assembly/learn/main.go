// Learn writes the vector code of package learn.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	laneBytes = 1 << laneShift
	laneShift = 5
	lineBytes = 64
)

func main() {
	ConstraintExpr("!purego")

	TEXT("gatherAVX", NOSPLIT, "func(sum, first *[8]float32, features []uint32)")
	first, features, count := pointer("first"), base("features"), length("features")
	accumulate(count, func(i int, sum VecVirtual) {
		VADDPS(Mem{Base: first, Index: offset(features, i), Scale: 1}, sum, sum)
	}, func(n int) { ADDQ(U8(4*n), features) })

	TEXT("moveAVX", NOSPLIT, "func(step, first, leeway *[8]float32, features []uint32)")
	leeway := pointer("leeway")
	first, features, count = pointer("first"), base("features"), length("features")
	update(count, func(product VecVirtual) Mem {
		at := offset(features, 0)
		VMOVUPS(Mem{Base: leeway, Index: at, Scale: 1}, product)
		ADDQ(U8(4), features)
		return Mem{Base: first, Index: at, Scale: 1}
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

	TEXT("prefetchBytes", NOSPLIT, "func(first *byte, size int)")
	first, size := pointer("first"), Load(Param("size"), GP64())
	Label("loop")
	PREFETCHT0(Mem{Base: first, Index: size, Scale: 1, Disp: -1})
	SUBQ(U8(lineBytes), size)
	JG(LabelRef("loop"))
	PREFETCHT0(Mem{Base: first})
	RET()

	Generate()
}

func pointer(name string) Register { return Load(Param(name), GP64()) }
func base(name string) Register    { return Load(Param(name).Base(), GP64()) }
func length(name string) Register  { return Load(Param(name).Len(), GP64()) }

// offset is where the lanes of the i-th feature begin.
func offset(features Register, i int) Register {
	bytes := GP64()
	MOVL(Mem{Base: features, Disp: 4 * i}, bytes.As32())
	SHLQ(U8(laneShift), bytes)
	return bytes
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
