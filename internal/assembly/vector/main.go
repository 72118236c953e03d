// Vector writes the AVX2 code of package vector.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	lowerBlocks()
	edgesOfBlocks()
	runesOfBlocks()
	Generate()
}

// repeated returns a register with a 16-bit value in every lane.
func repeated(value uint16) reg.VecVirtual {
	word, lanes := GP32(), YMM()
	MOVL(U32(value), word)
	VMOVD(word, lanes.AsX())
	VPBROADCASTW(lanes.AsX(), lanes)
	return lanes
}

func repeatedByte(value uint16) reg.VecVirtual { return repeated(value<<8 | value) }

// eachBlock runs body at each step through text while ahead bytes can be read. body may jump to "done".
func eachBlock(step, ahead int, body func(block Mem, at reg.GPVirtual)) reg.GPVirtual {
	text, last, at := Load(Param("text").Base(), GP64()), Load(Param("text").Len(), GP64()), GP64()
	SUBQ(U8(ahead), last)
	XORQ(at, at)
	Label("block")
	CMPQ(at, last)
	JG(LabelRef("done"))
	body(Mem{Base: text, Index: at, Scale: 1}, at)
	ADDQ(U8(step), at)
	JMP(LabelRef("block"))
	Label("done")
	VZEROUPPER()
	return at
}

func lowerBlocks() {
	TEXT("lowerBlocks", NOSPLIT, "func(dst *byte, text []byte) (read int)")
	Pragma("noescape")
	Doc("lowerBlocks converts blocks of 32 bytes, up to the first that is not ASCII.")
	dst := Load(Param("dst"), GP64())
	beforeA, z, caseBit := repeatedByte('A'-1), repeatedByte('Z'), repeatedByte(0x20)
	read := eachBlock(32, 32, func(block Mem, at reg.GPVirtual) {
		bytes, capitals, after, high := YMM(), YMM(), YMM(), GP32()
		VMOVDQU(block, bytes)
		VPMOVMSKB(bytes, high)
		TESTL(high, high)
		JNZ(LabelRef("done"))
		VPCMPGTB(beforeA, bytes, capitals)
		VPCMPGTB(z, bytes, after)
		VPANDN(capitals, after, capitals)
		VPAND(caseBit, capitals, capitals)
		VPOR(capitals, bytes, bytes)
		VMOVDQU(bytes, Mem{Base: dst, Index: at, Scale: 1})
	})
	Store(read, Return("read"))
	RET()
}

func edgesOfBlocks() {
	TEXT("edgesOfBlocks", NOSPLIT, "func(dst *uint32, text []byte, set *[16]uint8, base, inside uint64) (written int)")
	Pragma("noescape")
	Doc("edgesOfBlocks finds the edges in blocks of 64 bytes, and may write 28 numbers past the last.")
	dst, base, inside := Load(Param("dst"), GP64()), Load(Param("base"), GP64()), Load(Param("inside"), GP64())
	written, rows, columnBits, word := GP64(), YMM(), YMM(), GP64()
	XORQ(written, written)
	VBROADCASTI128(Mem{Base: Load(Param("set"), GP64())}, rows)
	MOVQ(U64(0x8040201008040201), word)
	VMOVQ(word, columnBits.AsX())
	VPBROADCASTQ(columnBits.AsX(), columnBits)
	nibble, zero := repeatedByte(0x0f), repeatedByte(0)
	eachBlock(64, 64, func(block Mem, _ reg.GPVirtual) {
		halves := [2]reg.GPVirtual{GP64(), GP64()}
		for i, half := range halves {
			bytes, row := YMM(), YMM()
			VMOVDQU(block.Offset(32*i), bytes)
			VPSHUFB(bytes, rows, row) // 0 for a byte outside ASCII
			VPSRLW(U8(4), bytes, bytes)
			VPAND(nibble, bytes, bytes)
			VPSHUFB(bytes, columnBits, bytes)
			VPAND(row, bytes, bytes)
			VPCMPEQB(zero, bytes, bytes)
			VPMOVMSKB(bytes, half.As32())
		}
		tokens, edges, out, count := halves[0], GP64(), GP64(), GP64()
		SHLQ(U8(32), halves[1])
		ORQ(halves[1], tokens)
		LEAQ(Mem{Base: inside, Index: tokens, Scale: 2}, edges)
		XORQ(tokens, edges)
		SHRQ(U8(63), tokens)
		MOVQ(tokens, inside)
		LEAQ(Mem{Base: dst, Index: written, Scale: 4}, out)
		POPCNTQ(edges, count)
		ADDQ(count, written)
		flatten := func(n int) {
			for i := range n {
				place := GP64()
				TZCNTQ(edges, place)
				BLSRQ(edges, edges)
				ADDQ(base, place)
				MOVL(place.As32(), Mem{Base: out, Disp: 4 * i})
			}
			ADDQ(U8(4*n), out)
		}
		flatten(20) // English has about 23 in a block, so the loop after this mostly runs once
		Label("more")
		flatten(8)
		TESTQ(edges, edges)
		JNZ(LabelRef("more"))
		ADDQ(U8(64), base)
	})
	Store(written, Return("written"))
	RET()
}

// runesOfBlocks decodes a character at each of 16 places, and keeps those at which one starts.
func runesOfBlocks() {
	TEXT("runesOfBlocks", NOSPLIT, "func(dst *rune, text []byte, keep *[256][16]byte) (written, read int)")
	Pragma("noescape")
	Doc("runesOfBlocks decodes the characters that start in blocks of 16 bytes of valid UTF-8, up to",
		"the first block with a character of four bytes. It writes no more runes than it reads bytes.")
	dst, keep, written := Load(Param("dst"), GP64()), Load(Param("keep"), GP64()), GP64()
	XORQ(written, written)
	sixBits, elevenBits, lastOfOne, lastOfTwo := repeated(0x3f), repeated(0x7ff), repeated(0x7f), repeated(0xdf)
	lastContinuation, lastOfThree := repeatedByte(0xbf), repeatedByte(0xef)
	read := eachBlock(16, 18, func(block Mem, _ reg.GPVirtual) {
		bytes, excess, starts := XMM(), XMM(), GP64()
		VMOVDQU(block, bytes)
		VPSUBUSB(lastOfThree.AsX(), bytes, excess)
		VPTEST(excess, excess)
		JNZ(LabelRef("done"))
		VPCMPGTB(lastContinuation.AsX(), bytes, bytes)
		VPMOVMSKB(bytes, starts.As32())

		first, two, three, runes := YMM(), YMM(), YMM(), YMM()
		VPMOVZXBW(block, first)
		for i, longer := range []reg.VecVirtual{two, three} {
			next := YMM()
			VPMOVZXBW(block.Offset(i+1), next)
			VPAND(sixBits, next, next)
			VPSLLW(U8(6), []reg.VecVirtual{first, two}[i], longer)
			VPOR(next, longer, longer)
		}
		VPAND(elevenBits, two, two)
		isLonger := YMM()
		VPCMPGTW(lastOfOne, first, isLonger)
		VPBLENDVB(isLonger, two, first, runes)
		VPCMPGTW(lastOfTwo, first, isLonger)
		VPBLENDVB(isLonger, three, runes, runes)

		upper := XMM()
		VEXTRACTI128(U8(1), runes, upper)
		for _, half := range []Op{runes.AsX(), upper} {
			eight, kept := GP64(), YMM()
			MOVBQZX(starts.As8(), eight)
			SHRQ(U8(8), starts)
			SHLQ(U8(4), eight)
			VPSHUFB(Mem{Base: keep, Index: eight, Scale: 1}, half, kept.AsX())
			VPMOVZXWD(kept.AsX(), kept)
			VMOVDQU(kept, Mem{Base: dst, Index: written, Scale: 4})
			POPCNTQ(eight, eight)
			ADDQ(eight, written)
		}
	})
	Store(written, Return("written"))
	Store(read, Return("read"))
	RET()
}
