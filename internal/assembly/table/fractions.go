package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of fractionTables in package table.
const (
	mostDecimals = 24
	masksAt      = 0
	tensAt       = 64
	divisorsAt   = tensAt + 8*(mostDecimals+1)
	scalesAt     = divisorsAt + 8*(mostDecimals+1)
	leadsAt      = scalesAt + 8*(mostDecimals+1)
)

func repeated(dword uint32) reg.VecVirtual {
	r, x, y := GP32(), XMM(), YMM()
	MOVL(U32(dword), r)
	VMOVD(r, x)
	VPBROADCASTD(x, y)
	return y
}

// fractions does what parseDecimal does, for cells of a digit, a point and decimals.
func fractions() {
	TEXT("fractionsAVX2", NOSPLIT, "func(values *float64, stride int, data, spans *byte, cells int, tables *byte) int")
	Pragma("noescape")
	out, data, spans := Load(Param("values"), GP64()), Load(Param("data"), GP64()), Load(Param("spans"), GP64())
	tables, done := Load(Param("tables"), GP64()), GP64()
	XORQ(done, done)
	zeros, nines := repeated(0x30303030), repeated(0x09090909)
	byTen, byHundred, byTenThousand := repeated(0x010a010a), repeated(0x00010064), repeated(0x00012710)

	Label("next")
	CMPQ(done, NewParamAddr("cells", 32))
	JAE(LabelRef("stop"))
	start, end, sign, decimals, lead := GP64(), GP64(), GP64(), GP64(), GP64()
	entry := func(at int) Mem { return Mem{Base: tables, Index: decimals, Scale: 8, Disp: at} }
	MOVL(Mem{Base: spans, Index: done, Scale: 8}, start.As32())
	MOVL(Mem{Base: spans, Index: done, Scale: 8, Disp: 4}, end.As32())
	Comment("The 32 bytes up to the cell's end are loaded, so they must be in data.")
	CMPQ(end, U8(32))
	JB(LabelRef("stop"))
	CMPQ(start, end)
	JAE(LabelRef("stop"))
	XORL(sign.As32(), sign.As32())
	CMPB(Mem{Base: data, Index: start, Scale: 1}, U8('-'))
	SETEQ(sign.As8())
	ADDQ(sign, start)
	LEAQ(Mem{Base: end, Disp: -3}, decimals)
	SUBQ(start, decimals)
	CMPQ(decimals, U8(mostDecimals))
	JAE(LabelRef("stop"))
	INCQ(decimals)
	CMPB(Mem{Base: data, Index: start, Scale: 1, Disp: 1}, U8('.'))
	JNE(LabelRef("stop"))
	MOVBLZX(Mem{Base: data, Index: start, Scale: 1}, lead.As32())
	SUBQ(U8('0'), lead)
	CMPQ(lead, entry(leadsAt))
	JA(LabelRef("stop"))

	Comment("The decimals become four numbers of eight digits, of which the first is zero.")
	digits, excess, upper := YMM(), YMM(), XMM()
	VPXOR(Mem{Base: data, Index: end, Scale: 1, Disp: -32}, zeros, digits)
	VPAND(Mem{Base: tables, Index: decimals, Scale: 1, Disp: masksAt}, digits, digits)
	VPSUBUSB(nines, digits, excess)
	VPTEST(excess, excess)
	JNZ(LabelRef("stop"))
	VPMADDUBSW(byTen, digits, digits)
	VPMADDWD(byHundred, digits, digits)
	VPACKUSDW(digits, digits, digits)
	VPMADDWD(byTenThousand, digits, digits)
	VEXTRACTI128(U8(1), digits, upper)
	mantissa, group := GP64(), GP64()
	VPEXTRD(U8(1), digits.AsX(), mantissa.As32())
	CMPQ(mantissa, U32(1000))
	JAE(LabelRef("stop"))
	for i := range 2 {
		IMUL3Q(U32(1e8), mantissa, mantissa)
		VPEXTRD(U8(i), upper, group.As32())
		ADDQ(group, mantissa)
	}
	IMULQ(entry(tensAt), lead)
	SHLQ(U8(63), sign)
	ADDQ(lead, mantissa)
	JZ(LabelRef("store"))

	Comment("The quotient by a power of five, with its last bit set by any remainder.")
	up, number := GP64(), XMM()
	LZCNTQ(mantissa, up)
	SHLXQ(up, mantissa, reg.RDX)
	MOVQ(reg.RDX, reg.RAX)
	SHRQ(U8(1), reg.RDX)
	SHLQ(U8(63), reg.RAX)
	DIVQ(entry(divisorsAt))
	SHRQ(U8(1), reg.RAX)
	ADCQ(U8(0), reg.RDX)
	NEGQ(reg.RDX)
	SBBQ(reg.RDX, reg.RDX)
	NEGQ(reg.RDX)
	ORQ(reg.RDX, reg.RAX)
	VCVTSI2SDQ(reg.RAX, zeros.AsX(), number)
	VMOVQ(number, reg.RAX)
	SHLQ(U8(52), up)
	ADDQ(entry(scalesAt), reg.RAX)
	SUBQ(up, reg.RAX)
	ORQ(reg.RAX, sign)

	Label("store")
	MOVQ(sign, Mem{Base: out})
	stride := Load(Param("stride"), GP64())
	LEAQ(Mem{Base: out, Index: stride, Scale: 8}, out)
	INCQ(done)
	JMP(LabelRef("next"))

	Label("stop")
	VZEROUPPER()
	Store(done, ReturnIndex(0))
	RET()
}
