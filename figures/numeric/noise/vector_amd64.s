//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BROADCAST(bits, X, Y) MOVQ $bits, AX; VMOVQ AX, X; VPBROADCASTQ X, Y

// func cpuHasVAES() bool
TEXT ·cpuHasVAES(SB), NOSPLIT, $0-1
	MOVL  $7, AX
	XORL  CX, CX
	CPUID
	BTL   $9, CX
	SETCS ret+0(FP)
	RET

// One round of the AES-128 key expansion (FIPS 197, section 5.2).
#define NEXT_KEY(rcon) \
	VAESKEYGENASSIST $rcon, X0, X1;            \
	VPSHUFD $0xff, X1, X1;                     \
	VPSLLDQ $4, X0, X2; VPXOR X2, X0, X0;      \
	VPSLLDQ $8, X0, X2; VPXOR X2, X0, X0;      \
	VPXOR   X1, X0, X0;                        \
	ADDQ    $16, DI;                           \
	VMOVDQU X0, (DI)

// func scheduleKeys(keys *roundKeys, key *[16]byte)
TEXT ·scheduleKeys(SB), NOSPLIT, $0-16
	MOVQ    keys+0(FP), DI
	MOVQ    key+8(FP), SI
	VMOVDQU (SI), X0
	VMOVDQU X0, (DI)
	NEXT_KEY(0x01); NEXT_KEY(0x02); NEXT_KEY(0x04); NEXT_KEY(0x08); NEXT_KEY(0x10)
	NEXT_KEY(0x20); NEXT_KEY(0x40); NEXT_KEY(0x80); NEXT_KEY(0x1b); NEXT_KEY(0x36)
	RET

DATA bigEndian<>+0(SB)/8, $0x0001020304050607
DATA bigEndian<>+8(SB)/8, $0x08090a0b0c0d0e0f
GLOBL bigEndian<>(SB), RODATA, $16

// Y0-Y7 hold sixteen blocks, Y8 the round key, Y9 the next two counters and Y10 twice the stride.
#define EACH(F) \
	F(0, Y0); F(32, Y1); F(64, Y2); F(96, Y3); F(128, Y4); F(160, Y5); F(192, Y6); F(224, Y7)
#define FIRST(at, B)  VPSHUFB Y11, Y9, B; VPADDQ Y10, Y9, Y9; VPXOR Y8, B, B
#define MIDDLE(at, B) VAESENC Y8, B, B
#define LAST(at, B)   VAESENCLAST Y8, B, B; VMOVDQU B, at(DI)
#define ROUND(i, F)   VBROADCASTI128 (i*16)(SI), Y8; EACH(F)

// func encrypt(keys *roundKeys, words []uint64, first, stride *counter)
TEXT ·encrypt(SB), NOSPLIT, $0-48
	MOVQ keys+0(FP), SI
	MOVQ words_base+8(FP), DI
	MOVQ words_len+16(FP), CX
	MOVQ first+32(FP), AX
	MOVQ stride+40(FP), BX

	VBROADCASTI128 bigEndian<>(SB), Y11
	VBROADCASTI128 (BX), Y10
	VMOVDQU        (AX), X9
	VPADDQ         X10, X9, X0
	VINSERTI128    $1, X0, Y9, Y9
	VPADDQ         Y10, Y10, Y10

loop:
	ROUND(0, FIRST)
	ROUND(1, MIDDLE); ROUND(2, MIDDLE); ROUND(3, MIDDLE)
	ROUND(4, MIDDLE); ROUND(5, MIDDLE); ROUND(6, MIDDLE)
	ROUND(7, MIDDLE); ROUND(8, MIDDLE); ROUND(9, MIDDLE)
	ROUND(10, LAST)
	ADDQ $(const_batch*8), DI
	SUBQ $const_batch, CX
	JG   loop
	VZEROUPPER
	RET

// TRY is ziggurat.try for four words, which also sets the lanes of MISSED where
// |x| >= width[layer+1]. Plain loads of two neighbouring widths beat a gather.
#define TRY(at, WORDS, DRAWS, MISSED) \
	ANDNL at+0(DI), R13, R8;               \
	ANDNL at+8(DI), R13, R9;               \
	ANDNL at+16(DI), R13, R10;             \
	ANDNL at+24(DI), R13, R11;             \
	VMOVUPD     (SI)(R8*8), X6;            \
	VMOVUPD     (SI)(R9*8), X7;            \
	VINSERTF128 $1, (SI)(R10*8), Y6, Y6;   \
	VINSERTF128 $1, (SI)(R11*8), Y7, Y7;   \
	VUNPCKLPD   Y7, Y6, Y8;                \
	VUNPCKHPD   Y7, Y6, Y9;                \
	VMOVDQU     at(DI), WORDS;             \
	VPSRLQ      $12, WORDS, DRAWS;         \
	VPOR        Y13, DRAWS, DRAWS;         \
	VSUBPD      Y14, DRAWS, DRAWS;         \
	VMULPD      Y8, DRAWS, DRAWS;          \
	VANDPD      Y12, DRAWS, MISSED;        \
	VCMPPD      $0x1d, Y9, MISSED, MISSED

// func firstTries(width *[1025]float64, dst []float64, misses *[64]miss) (count int)
TEXT ·firstTries(SB), NOSPLIT, $0-48
	MOVQ width+0(FP), SI
	MOVQ dst_base+8(FP), DI
	MOVQ dst_len+16(FP), CX
	MOVQ misses+32(FP), R12
	BROADCAST(0x4000000000000001, X13, Y13) // exponent of 2, and the lowest bit
	BROADCAST(0x4008000000000000, X14, Y14) // 3
	BROADCAST(0x7fffffffffffffff, X12, Y12) // all but the sign
	MOVL $-const_layers, R13
	LEAQ (DI)(CX*8), CX
	XORL DX, DX

loop:
	TRY(0, Y0, Y1, Y2)
	TRY(32, Y3, Y4, Y5)
	VORPD   Y2, Y5, Y6
	VTESTPD Y6, Y6
	JNZ     missed

next:
	VMOVUPD Y1, (DI)
	VMOVUPD Y4, 32(DI)
	ADDQ    $64, DI
	CMPQ    DI, CX
	JB      loop
	MOVQ    DX, count+40(FP)
	VZEROUPPER
	RET

missed:
	VBLENDVPD Y2, Y0, Y1, Y1
	VBLENDVPD Y5, Y3, Y4, Y4
	VMOVMSKPD Y2, AX
	VMOVMSKPD Y5, BX
	SHLL      $4, BX
	ORL       BX, AX
	MOVB      AX, miss_lanes(R12)(DX*2)
	MOVQ      DI, AX
	SUBQ      dst_base+8(FP), AX
	SHRL      $6, AX
	MOVB      AX, miss_group(R12)(DX*2)
	INCL      DX
	JMP       next

// func uniformVector(dst []float64)
TEXT ·uniformVector(SB), NOSPLIT, $0-24
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	BROADCAST(0x3ff0000000000000, X1, Y1) // 1
	BROADCAST(0x3fefffffffffffff, X2, Y2) // 1 - 2^-53

loop:
	VMOVDQU (DI), Y0
	VPSRLQ  $12, Y0, Y0
	VPOR    Y1, Y0, Y0
	VSUBPD  Y2, Y0, Y0
	VMOVUPD Y0, (DI)
	ADDQ    $32, DI
	SUBQ    $4, CX
	JG      loop
	VZEROUPPER
	RET
