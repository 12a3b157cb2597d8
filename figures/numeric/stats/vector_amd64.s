//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ACCUMULATE(at, X, Y, PRODUCTS) \
	VMOVUPD at(SI)(AX*8), Y6; VSUBPD Y14, Y6, Y6; VADDPD Y6, X, X; \
	VMOVUPD at(DI)(AX*8), Y7; VSUBPD Y15, Y7, Y7; VADDPD Y7, Y, Y; \
	VMULPD  Y6, Y7, Y7; VADDPD Y7, PRODUCTS, PRODUCTS

#define SAVE(at, X, Y, PRODUCTS) \
	VMOVUPD X, (laneSums_x+at)(BX); VMOVUPD Y, (laneSums_y+at)(BX); VMOVUPD PRODUCTS, (laneSums_products+at)(BX)

#define CLEAR(at, X, Y, PRODUCTS) VXORPD X, X, X; VXORPD Y, Y, Y; VXORPD PRODUCTS, PRODUCTS, PRODUCTS

#define HALVES(F) F(0, Y0, Y1, Y2); F(32, Y3, Y4, Y5)

// func sumLanes(sums *laneSums, xs, ys []float64)
TEXT ·sumLanes(SB), NOSPLIT, $0-56
	MOVQ sums+0(FP), BX
	MOVQ xs_base+8(FP), SI
	MOVQ xs_len+16(FP), CX
	MOVQ ys_base+32(FP), DI
	VBROADCASTSD (SI), Y14
	VBROADCASTSD (DI), Y15
	HALVES(CLEAR)
	XORL AX, AX

loop:
	HALVES(ACCUMULATE)
	ADDQ $const_lanes, AX
	CMPQ AX, CX
	JL   loop

	HALVES(SAVE)
	VZEROUPPER
	RET
