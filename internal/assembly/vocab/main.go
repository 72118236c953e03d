// Vocab writes the assembly of package vocab.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a slot in package vocab.
const (
	headAt, tailAt, numberAt = 0, 8, 12
	slotBits                 = 4
	slotSize                 = 1 << slotBits
	longSize                 = 12
	mostTokens               = 64
)

func main() {
	ConstraintExpr("!purego")
	TEXT("findNearestPrefetched", 0,
		"func(dst []int32, text *byte, edges *uint32, slots *byte, last uint64, masks *byte, headSeed, tailSeed uint64) (misses uint64)")
	Pragma("noescape")
	Doc("findNearestPrefetched is findNearestPlainly, for the slots from 0 to last.")
	keys := AllocLocal(mostTokens * slotSize)
	slots, tokens := Load(Param("slots"), GP64()), Load(Param("dst").Len(), GP64())
	makeKeys(keys, slots, tokens)
	compareKeys(keys, slots, tokens)
	Generate()
}

// makeKeys puts the place of each token's nearest slot where a slot has its number, and asks for that slot.
func makeKeys(keys Mem, slots, tokens reg.Register) {
	text, edges, masks := Load(Param("text"), GP64()), Load(Param("edges"), GP64()), Load(Param("masks"), GP64())
	key, stop, long := GP64(), GP64(), GP32()
	LEAQ(keys, key)
	LEAQ(Mem{Base: edges, Index: tokens, Scale: 8}, stop)
	MOVL(U32(longSize), long)

	Label("key")
	start, size, head, tail := GP64(), GP64(), reg.RAX, reg.RDX
	MOVL(Mem{Base: edges}, start.As32())
	MOVL(Mem{Base: edges, Disp: 4}, size.As32())
	SUBL(start.As32(), size.As32())
	CMPL(size.As32(), long)
	CMOVLHI(long, size.As32())
	SHLL(U8(slotBits), size.As32())
	MOVQ(Mem{Base: text, Index: start, Scale: 1, Disp: headAt}, head)
	MOVL(Mem{Base: text, Index: start, Scale: 1, Disp: tailAt}, reg.EDX)
	ANDQ(Mem{Base: masks, Index: size, Scale: 1, Disp: headAt}, head)
	ANDL(Mem{Base: masks, Index: size, Scale: 1, Disp: tailAt}, reg.EDX)
	SHLL(U8(24-slotBits), size.As32())
	ORL(size.As32(), reg.EDX)
	MOVQ(head, Mem{Base: key, Disp: headAt})
	MOVL(reg.EDX, Mem{Base: key, Disp: tailAt})
	XORQ(NewParamAddr("headSeed", 64), head)
	XORQ(NewParamAddr("tailSeed", 72), tail)
	MULQ(tail)
	XORQ(reg.RDX, reg.RAX)
	ANDQ(NewParamAddr("last", 48), reg.RAX)
	MOVL(reg.EAX, Mem{Base: key, Disp: numberAt})
	SHLQ(U8(slotBits), reg.RAX)
	PREFETCHT0(Mem{Base: slots, Index: reg.RAX, Scale: 1})
	ADDQ(U8(slotSize), key)
	ADDQ(U8(8), edges)
	CMPQ(edges, stop)
	JB(LabelRef("key"))
}

// compareKeys goes from the last token to the first, whose bit is then the lowest.
func compareKeys(keys Mem, slots, tokens reg.Register) {
	dst, key, misses := Load(Param("dst").Base(), GP64()), GP64(), GP64()
	IMUL3Q(U32(slotSize), tokens, key)
	LEAQ(keys.Idx(key, 1), key)
	XORL(misses.As32(), misses.As32())

	Label("compare")
	at, head, tail, number := GP64(), GP64(), GP64(), GP32()
	SUBQ(U8(slotSize), key)
	MOVL(Mem{Base: key, Disp: numberAt}, at.As32())
	SHLQ(U8(slotBits), at)
	MOVQ(Mem{Base: key, Disp: headAt}, head)
	MOVL(Mem{Base: key, Disp: tailAt}, tail.As32())
	MOVL(Mem{Base: slots, Index: at, Scale: 1, Disp: numberAt}, number)
	Comment("An empty slot settles it, unless the token is long.")
	unsettled := GP64()
	MOVL(number, unsettled.As32())
	CMPL(tail.As32(), U32(longSize<<24))
	SBBQ(I8(-1), unsettled)
	XORQ(Mem{Base: slots, Index: at, Scale: 1, Disp: headAt}, head)
	XORL(Mem{Base: slots, Index: at, Scale: 1, Disp: tailAt}, tail.As32())
	ORQ(tail, head)
	TESTQ(unsettled, unsettled)
	CMOVQEQ(unsettled, head)
	DECL(number)
	MOVL(number, Mem{Base: dst, Index: tokens, Scale: 4, Disp: -4})
	NEGQ(head)
	ADCQ(misses, misses)
	DECQ(tokens)
	JNZ(LabelRef("compare"))
	Store(misses, ReturnIndex(0))
	RET()
}
