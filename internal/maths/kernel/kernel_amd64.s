#include "textflag.h"

// ROW adds an entry of a, times eight of b in Y8 and Y9, to a row's two sums.
#define ROW(entry, left, right) \
	VBROADCASTSD entry, Y10;    \
	VFMADD231PD  Y8, Y10, left; \
	VFMADD231PD  Y9, Y10, right

#define START(left, right) \
	VBROADCASTSD (AX), left;  \
	VMOVAPD      left, right; \
	LEAQ         (AX)(CX*8), AX

#define STORE(left, right) \
	VMOVUPD left, (AX);    \
	VMOVUPD right, 32(AX); \
	LEAQ    (AX)(CX*8), AX

// fourRows computes four rows of a product, eight columns at a time.
TEXT ·fourRows(SB), NOSPLIT, $0-88
	MOVQ c+0(FP), DI
	MOVQ aDown+24(FP), R8
	SHLQ $3, R8
	LEAQ (R8)(R8*2), R9
	MOVQ aAcross+32(FP), R10
	MOVQ b+40(FP), SI
	MOVQ bDown+48(FP), R11
	MOVQ n+80(FP), DX

columns:
	MOVQ bias+56(FP), AX
	MOVQ biasDown+64(FP), CX
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	MOVQ a+16(FP), AX
	MOVQ SI, BX
	MOVQ k+72(FP), CX

	PCALIGN $32
terms:
	VMOVUPD (BX), Y8
	VMOVUPD 32(BX), Y9
	ROW((AX), Y0, Y1)
	ROW((AX)(R8*1), Y2, Y3)
	ROW((AX)(R8*2), Y4, Y5)
	ROW((AX)(R9*1), Y6, Y7)
	LEAQ    (AX)(R10*8), AX
	LEAQ    (BX)(R11*8), BX
	DECQ    CX
	JNZ     terms

	MOVQ DI, AX
	MOVQ cDown+8(FP), CX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	ADDQ $64, DI
	ADDQ $64, SI
	SUBQ $8, DX
	JG   columns
	VZEROUPPER
	RET

// The rows of constants in exp.go.
#define CONSTANT(i) (32*i)(SI)
#define TWO CONSTANT(6)
#define ONE CONSTANT(19)

// REDUCE turns x into r, and sets power to 2ⁿ. Y14 and Y15 hold ±reach. With x as their first operand, NaN passes the limits.
#define REDUCE(x, power, rest) \
	VMINPD      x, Y14, x;                \
	VMAXPD      x, Y15, x;                \
	VMOVUPD     CONSTANT(3), power;       \
	VFMADD231PD CONSTANT(2), x, power;    \
	VSUBPD      CONSTANT(3), power, rest; \
	VFMADD231PD CONSTANT(4), rest, x;     \
	VFMADD231PD CONSTANT(5), rest, x;     \
	VPSLLQ      $52, power, power;        \
	VMOVUPD     CONSTANT(7), rest

#define TERM(i) \
	VMOVUPD     CONSTANT(i), Y6; \
	VFMADD213PD Y6, Y0, Y2;      \
	VFMADD213PD Y6, Y3, Y5

// SPLIT is split of exp.go twice over: from Y0 to Y1 and Y2, and from Y3 to Y4 and Y5.
#define SPLIT \
	REDUCE(Y0, Y1, Y2); REDUCE(Y3, Y4, Y5);                     \
	TERM(8); TERM(9); TERM(10); TERM(11); TERM(12); TERM(13);   \
	TERM(14); TERM(15); TERM(16); TERM(17); TERM(18); TERM(19); \
	VMULPD Y0, Y2, Y2;                                          \
	VMULPD Y3, Y5, Y5

TEXT ·expVectors(SB), NOSPLIT, $0-24
	MOVQ    values+0(FP), DI
	MOVQ    n+8(FP), CX
	MOVQ    table+16(FP), SI
	VMOVUPD CONSTANT(0), Y14
	VMOVUPD CONSTANT(1), Y15

loop:
	VMOVUPD     (DI), Y0
	VMOVUPD     32(DI), Y3
	SPLIT
	VFMADD213PD Y1, Y1, Y2
	VFMADD213PD Y4, Y4, Y5
	VMOVUPD     Y2, (DI)
	VMOVUPD     Y5, 32(DI)
	ADDQ        $64, DI
	SUBQ        $8, CX
	JG          loop
	VZEROUPPER
	RET

#define QUOTIENT(power, rest) \
	VSUBPD      ONE, power, Y6;  \
	VFMADD213PD Y6, power, rest; \
	VADDPD      TWO, rest, Y6;   \
	VDIVPD      Y6, rest, rest

TEXT ·tanhVectors(SB), NOSPLIT, $0-24
	MOVQ    values+0(FP), DI
	MOVQ    n+8(FP), CX
	MOVQ    table+16(FP), SI
	VMOVUPD CONSTANT(0), Y14
	VMOVUPD CONSTANT(1), Y15

loop:
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y3
	VADDPD  Y0, Y0, Y0
	VADDPD  Y3, Y3, Y3
	SPLIT
	QUOTIENT(Y1, Y2)
	QUOTIENT(Y4, Y5)
	VMOVUPD Y2, (DI)
	VMOVUPD Y5, 32(DI)
	ADDQ    $64, DI
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// transposeFour turns four rows into four columns, a 4 × 4 block at a time.
TEXT ·transposeFour(SB), NOSPLIT, $0-40
	MOVQ to+0(FP), DI
	MOVQ toDown+8(FP), R8
	MOVQ from+16(FP), SI
	MOVQ fromDown+24(FP), R10
	MOVQ n+32(FP), CX
	SHLQ $3, R8
	SHLQ $3, R10
	LEAQ (R8)(R8*2), R9
	LEAQ (R10)(R10*2), R11

loop:
	VMOVUPD    (SI), Y0
	VMOVUPD    (SI)(R10*2), Y2
	VUNPCKHPD  (SI)(R10*1), Y0, Y1
	VUNPCKLPD  (SI)(R10*1), Y0, Y0
	VUNPCKHPD  (SI)(R11*1), Y2, Y3
	VUNPCKLPD  (SI)(R11*1), Y2, Y2
	VPERM2F128 $0x20, Y2, Y0, Y4
	VPERM2F128 $0x20, Y3, Y1, Y5
	VPERM2F128 $0x31, Y2, Y0, Y6
	VPERM2F128 $0x31, Y3, Y1, Y7
	VMOVUPD    Y4, (DI)
	VMOVUPD    Y5, (DI)(R8*1)
	VMOVUPD    Y6, (DI)(R8*2)
	VMOVUPD    Y7, (DI)(R9*1)
	LEAQ       (DI)(R8*4), DI
	ADDQ       $32, SI
	SUBQ       $4, CX
	JG         loop
	VZEROUPPER
	RET

// adamVectors fuses nothing, so that it rounds as optim's own rule does.
TEXT ·adamVectors(SB), NOSPLIT, $0-56
	MOVQ         delta+0(FP), DI
	MOVQ         scale+8(FP), R8
	MOVQ         m+16(FP), R9
	MOVQ         u+24(FP), R10
	MOVQ         grad+32(FP), SI
	MOVQ         n+40(FP), CX
	MOVQ         constants+48(FP), AX
	VBROADCASTSD (AX), Y6             // β₁
	VBROADCASTSD 8(AX), Y7            // β₂
	VBROADCASTSD 16(AX), Y8           // 1 − β₁
	VBROADCASTSD 24(AX), Y9           // 1 − β₂
	VBROADCASTSD 32(AX), Y10          // 1 − β₁ᵗ
	VBROADCASTSD 40(AX), Y11          // 1 − β₂ᵗ
	VBROADCASTSD 48(AX), Y12          // ε under the root
	VBROADCASTSD 56(AX), Y13          // ε
	VBROADCASTSD 64(AX), Y14          // η
	XORQ         AX, AX

loop:
	VMOVUPD (SI)(AX*8), Y0
	VMULPD  (R9)(AX*8), Y6, Y1
	VMULPD  Y0, Y8, Y3
	VADDPD  Y3, Y1, Y1
	VMOVUPD Y1, (R9)(AX*8)      // m
	VMULPD  (R10)(AX*8), Y7, Y2
	VMULPD  Y0, Y0, Y0
	VMULPD  Y0, Y9, Y3
	VADDPD  Y3, Y2, Y2
	VMOVUPD Y2, (R10)(AX*8)     // u
	VDIVPD  Y10, Y1, Y1         // m̂
	VDIVPD  Y11, Y2, Y2         // û
	VADDPD  Y12, Y2, Y2
	VSQRTPD Y2, Y2
	VADDPD  Y13, Y2, Y2         // √û + ε
	VDIVPD  Y2, Y14, Y3
	VMOVUPD Y3, (R8)(AX*8)
	VMULPD  Y1, Y3, Y3
	VSUBPD  Y2, Y2, Y2          // 0, or NaN after an overflow
	VSUBPD  Y2, Y3, Y3
	VMOVUPD Y3, (DI)(AX*8)      // Δ
	ADDQ    $4, AX
	CMPQ    AX, CX
	JL      loop
	VZEROUPPER
	RET
