// Table writes the vector code of package table.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	classify()
	flatten()
	fractions()
	Generate()
}

func broadcast(b reg.Register) reg.VecVirtual {
	x, y := XMM(), YMM()
	VMOVD(b, x)
	VPBROADCASTB(x, y)
	return y
}

func classify() {
	TEXT("classifyAVX2", NOSPLIT, "func(marks []uint64, text []byte, separator byte)")
	Pragma("noescape")
	marks, text := Load(Param("marks").Base(), GP64()), Load(Param("text").Base(), GP64())
	left := Load(Param("text").Len(), GP64())
	sought := []reg.VecVirtual{broadcast(Load(Param("separator"), GP32()))}
	for _, c := range []byte{'\n', '"'} {
		b := GP32()
		MOVL(U32(c), b)
		sought = append(sought, broadcast(b))
	}

	Label("next")
	CMPQ(left, U8(64))
	JB(LabelRef("done"))
	for half := range 2 {
		bytes := YMM()
		VMOVDQU(Mem{Base: text, Disp: 32 * half}, bytes)
		for i, c := range sought {
			equal, bits := YMM(), GP32()
			VPCMPEQB(bytes, c, equal)
			VPMOVMSKB(equal, bits)
			MOVL(bits, Mem{Base: marks, Disp: 8*i + 4*half})
		}
	}
	ADDQ(U8(64), text)
	ADDQ(U8(8*len(sought)), marks)
	SUBQ(U8(64), left)
	JMP(LabelRef("next"))

	Label("done")
	VZEROUPPER()
	RET()
}

func flatten() {
	TEXT("flattenBMI", NOSPLIT, "func(starts []uint32, ends []uint64)")
	Pragma("noescape")
	out, ends := Load(Param("starts").Base(), GP64()), Load(Param("ends").Base(), GP64())
	left := Load(Param("ends").Len(), GP64())
	first, word, count, next := GP64(), GP64(), GP64(), GP64()
	MOVQ(U32(1), first)

	Label("word")
	TESTQ(left, left)
	JZ(LabelRef("done"))
	MOVQ(Mem{Base: ends}, word)
	POPCNTQ(word, count)
	LEAQ(Mem{Base: out, Index: count, Scale: 4}, next)

	Comment("Several at a time, past the end if need be, so that the loop's length is predictable.")
	Label("some")
	const unrolled = 12
	for i := range unrolled {
		at := GP64()
		TZCNTQ(word, at)
		BLSRQ(word, word)
		ADDL(first.As32(), at.As32())
		MOVL(at.As32(), Mem{Base: out, Disp: 4 * i})
	}
	ADDQ(U8(4*unrolled), out)
	CMPQ(out, next)
	JB(LabelRef("some"))

	MOVQ(next, out)
	ADDQ(U8(64), first)
	ADDQ(U8(8), ends)
	DECQ(left)
	JMP(LabelRef("word"))

	Label("done")
	RET()
}
