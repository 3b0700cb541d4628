/* Arithmetic modulo p = 2^255-19. Generated; to change it, run the generator again:
 *
 *   gpucrypt fieldgen '2^255-19' --target cuda --name fe25519 --limbs 10 --block 5
 *
 * An element is 10 limbs in uint32_t, least significant first. It is "reduced" if no limb is above its
 * maximum below, and has "magnitude" t if none is above t times that, like a sum of t reduced elements.
 *
 *   limb  first bit  bits  maximum
 *      0          0    26  0x3ffffff
 *      1         26    25  0x20006ae
 *      2         51    26  0x3ffffff
 *      3         77    25  0x1ffffff
 *      4        102    26  0x3ffffff
 *      5        128    25  0x1ffffff
 *      6        153    26  0x3ffffff
 *      7        179    25  0x1ffffff
 *      8        204    26  0x3ffffff
 *      9        230    25  0x1ffffff
 *
 *   function    takes                             gives
 *   mul, sqr    magnitudes up to 3                a reduced element
 *   add         magnitudes s and t                magnitude s + t, which must not pass 63
 *   sub         a of magnitude s, b reduced       magnitude s + 2, which must not pass 63
 *   carry       a magnitude up to 63              a reduced element
 *   from_bytes  32 little-endian bytes            a reduced element; bits from 255 up are ignored
 *   to_bytes    a magnitude up to 63              32 little-endian bytes, below p
 *
 * Interval arithmetic over every statement proves that under these terms no 32-bit operand and no 64-bit
 * column overflows: the largest column is at most 2^62.13. An output of limbs may be the same array as
 * an input of limbs. No branch and no address depends on the data.
 */
// clang-format off
// NOLINTBEGIN
#ifndef FE25519_FIELD_H
#define FE25519_FIELD_H

#ifdef __CUDACC_RTC__  // NVRTC has no standard headers.
typedef unsigned char uint8_t;
typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;
#else
#include <stdint.h>
#endif

#ifdef __CUDACC__
#define FE25519_FUNCTION __host__ __device__ __forceinline__
#else
#define FE25519_FUNCTION inline
#endif

#define FE25519_LIMBS 10
#define FE25519_BYTES 32
#define FE25519_HEADROOM 3
#define FE25519_CARRY_HEADROOM 63

FE25519_FUNCTION void fe25519_mul(uint32_t *out, const uint32_t *a, const uint32_t *b) {
  /* Columns 0, 2, 4, 6, 8. */
  uint64_t c0 = (uint64_t)a[0] * b[0];
  uint64_t c2 = (uint64_t)a[0] * b[2];
  uint64_t c4 = (uint64_t)a[0] * b[4];
  uint64_t c6 = (uint64_t)a[0] * b[6];
  uint64_t c8 = (uint64_t)a[0] * b[8];
  uint32_t b8_19 = 19 * b[8];
  c0 += (uint64_t)a[2] * b8_19;
  c2 += (uint64_t)a[2] * b[0];
  c4 += (uint64_t)a[2] * b[2];
  c6 += (uint64_t)a[2] * b[4];
  c8 += (uint64_t)a[2] * b[6];
  uint32_t b6_19 = 19 * b[6];
  c0 += (uint64_t)a[4] * b6_19;
  c2 += (uint64_t)a[4] * b8_19;
  c4 += (uint64_t)a[4] * b[0];
  c6 += (uint64_t)a[4] * b[2];
  c8 += (uint64_t)a[4] * b[4];
  uint32_t b4_19 = 19 * b[4];
  c0 += (uint64_t)a[6] * b4_19;
  c2 += (uint64_t)a[6] * b6_19;
  c4 += (uint64_t)a[6] * b8_19;
  c6 += (uint64_t)a[6] * b[0];
  c8 += (uint64_t)a[6] * b[2];
  uint32_t b2_19 = 19 * b[2];
  c0 += (uint64_t)a[8] * b2_19;
  c2 += (uint64_t)a[8] * b4_19;
  c4 += (uint64_t)a[8] * b6_19;
  c6 += (uint64_t)a[8] * b8_19;
  c8 += (uint64_t)a[8] * b[0];
  uint32_t a1_2 = 2 * a[1];
  uint32_t b9_19 = 19 * b[9];
  c0 += (uint64_t)a1_2 * b9_19;
  c2 += (uint64_t)a1_2 * b[1];
  c4 += (uint64_t)a1_2 * b[3];
  c6 += (uint64_t)a1_2 * b[5];
  c8 += (uint64_t)a1_2 * b[7];
  uint32_t a3_2 = 2 * a[3];
  uint32_t b7_19 = 19 * b[7];
  c0 += (uint64_t)a3_2 * b7_19;
  c2 += (uint64_t)a3_2 * b9_19;
  c4 += (uint64_t)a3_2 * b[1];
  c6 += (uint64_t)a3_2 * b[3];
  c8 += (uint64_t)a3_2 * b[5];
  uint32_t a5_2 = 2 * a[5];
  uint32_t b5_19 = 19 * b[5];
  c0 += (uint64_t)a5_2 * b5_19;
  c2 += (uint64_t)a5_2 * b7_19;
  c4 += (uint64_t)a5_2 * b9_19;
  c6 += (uint64_t)a5_2 * b[1];
  c8 += (uint64_t)a5_2 * b[3];
  uint32_t a7_2 = 2 * a[7];
  uint32_t b3_19 = 19 * b[3];
  c0 += (uint64_t)a7_2 * b3_19;
  c2 += (uint64_t)a7_2 * b5_19;
  c4 += (uint64_t)a7_2 * b7_19;
  c6 += (uint64_t)a7_2 * b9_19;
  c8 += (uint64_t)a7_2 * b[1];
  uint32_t a9_2 = 2 * a[9];
  uint32_t b1_19 = 19 * b[1];
  c0 += (uint64_t)a9_2 * b1_19;
  c2 += (uint64_t)a9_2 * b3_19;
  c4 += (uint64_t)a9_2 * b5_19;
  c6 += (uint64_t)a9_2 * b7_19;
  c8 += (uint64_t)a9_2 * b9_19;

  /* Carry from column 0 up to column 1. */
  uint64_t c1 = c0 >> 26;
  uint32_t r0 = (uint32_t)(c0 & 0x3ffffff);

  /* Columns 1, 3, 5, 7, 9. */
  c1 += (uint64_t)a[0] * b[1];
  uint64_t c3 = (uint64_t)a[0] * b[3];
  uint64_t c5 = (uint64_t)a[0] * b[5];
  uint64_t c7 = (uint64_t)a[0] * b[7];
  uint64_t c9 = (uint64_t)a[0] * b[9];
  c1 += (uint64_t)a[2] * b9_19;
  c3 += (uint64_t)a[2] * b[1];
  c5 += (uint64_t)a[2] * b[3];
  c7 += (uint64_t)a[2] * b[5];
  c9 += (uint64_t)a[2] * b[7];
  c1 += (uint64_t)a[4] * b7_19;
  c3 += (uint64_t)a[4] * b9_19;
  c5 += (uint64_t)a[4] * b[1];
  c7 += (uint64_t)a[4] * b[3];
  c9 += (uint64_t)a[4] * b[5];
  c1 += (uint64_t)a[6] * b5_19;
  c3 += (uint64_t)a[6] * b7_19;
  c5 += (uint64_t)a[6] * b9_19;
  c7 += (uint64_t)a[6] * b[1];
  c9 += (uint64_t)a[6] * b[3];
  c1 += (uint64_t)a[8] * b3_19;
  c3 += (uint64_t)a[8] * b5_19;
  c5 += (uint64_t)a[8] * b7_19;
  c7 += (uint64_t)a[8] * b9_19;
  c9 += (uint64_t)a[8] * b[1];
  c1 += (uint64_t)a[1] * b[0];
  c3 += (uint64_t)a[1] * b[2];
  c5 += (uint64_t)a[1] * b[4];
  c7 += (uint64_t)a[1] * b[6];
  c9 += (uint64_t)a[1] * b[8];
  c1 += (uint64_t)a[3] * b8_19;
  c3 += (uint64_t)a[3] * b[0];
  c5 += (uint64_t)a[3] * b[2];
  c7 += (uint64_t)a[3] * b[4];
  c9 += (uint64_t)a[3] * b[6];
  c1 += (uint64_t)a[5] * b6_19;
  c3 += (uint64_t)a[5] * b8_19;
  c5 += (uint64_t)a[5] * b[0];
  c7 += (uint64_t)a[5] * b[2];
  c9 += (uint64_t)a[5] * b[4];
  c1 += (uint64_t)a[7] * b4_19;
  c3 += (uint64_t)a[7] * b6_19;
  c5 += (uint64_t)a[7] * b8_19;
  c7 += (uint64_t)a[7] * b[0];
  c9 += (uint64_t)a[7] * b[2];
  c1 += (uint64_t)a[9] * b2_19;
  c3 += (uint64_t)a[9] * b4_19;
  c5 += (uint64_t)a[9] * b6_19;
  c7 += (uint64_t)a[9] * b8_19;
  c9 += (uint64_t)a[9] * b[0];

  /* Carry from column 1 up to column 9. */
  c2 += c1 >> 25;
  uint32_t r1 = (uint32_t)(c1 & 0x1ffffff);
  c3 += c2 >> 26;
  uint32_t r2 = (uint32_t)(c2 & 0x3ffffff);
  c4 += c3 >> 25;
  uint32_t r3 = (uint32_t)(c3 & 0x1ffffff);
  c5 += c4 >> 26;
  uint32_t r4 = (uint32_t)(c4 & 0x3ffffff);
  c6 += c5 >> 25;
  uint32_t r5 = (uint32_t)(c5 & 0x1ffffff);
  c7 += c6 >> 26;
  uint32_t r6 = (uint32_t)(c6 & 0x3ffffff);
  c8 += c7 >> 25;
  uint32_t r7 = (uint32_t)(c7 & 0x1ffffff);
  c9 += c8 >> 26;
  uint32_t r8 = (uint32_t)(c8 & 0x3ffffff);

  /* Wrap around: 2^255 = 19 (mod p). */
  uint64_t excess = c9 >> 25;
  uint32_t r9 = (uint32_t)(c9 & 0x1ffffff);
  c0 = r0 + 19 * excess;
  r1 += (uint32_t)(c0 >> 26);
  r0 = (uint32_t)(c0 & 0x3ffffff);

  /* Store the result. */
  out[0] = r0;
  out[1] = r1;
  out[2] = r2;
  out[3] = r3;
  out[4] = r4;
  out[5] = r5;
  out[6] = r6;
  out[7] = r7;
  out[8] = r8;
  out[9] = r9;
}

FE25519_FUNCTION void fe25519_sqr(uint32_t *out, const uint32_t *a) {
  /* Columns 0, 2, 4, 6, 8. */
  uint64_t c0 = (uint64_t)a[0] * a[0];
  uint32_t a0_2 = 2 * a[0];
  uint64_t c2 = (uint64_t)a0_2 * a[2];
  uint64_t c4 = (uint64_t)a0_2 * a[4];
  uint64_t c6 = (uint64_t)a0_2 * a[6];
  uint64_t c8 = (uint64_t)a0_2 * a[8];
  uint32_t a2_2 = 2 * a[2];
  uint32_t a8_19 = 19 * a[8];
  c0 += (uint64_t)a2_2 * a8_19;
  c4 += (uint64_t)a[2] * a[2];
  c6 += (uint64_t)a2_2 * a[4];
  c8 += (uint64_t)a2_2 * a[6];
  uint32_t a4_2 = 2 * a[4];
  uint32_t a6_19 = 19 * a[6];
  c0 += (uint64_t)a4_2 * a6_19;
  c2 += (uint64_t)a4_2 * a8_19;
  c8 += (uint64_t)a[4] * a[4];
  c2 += (uint64_t)a[6] * a6_19;
  uint32_t a6_2 = 2 * a[6];
  c4 += (uint64_t)a6_2 * a8_19;
  c6 += (uint64_t)a[8] * a8_19;
  uint32_t a1_4 = 4 * a[1];
  uint32_t a9_19 = 19 * a[9];
  c0 += (uint64_t)a1_4 * a9_19;
  uint32_t a1_2 = 2 * a[1];
  c2 += (uint64_t)a1_2 * a[1];
  uint32_t a3_2 = 2 * a[3];
  c4 += (uint64_t)a1_2 * a3_2;
  uint32_t a5_2 = 2 * a[5];
  c6 += (uint64_t)a1_2 * a5_2;
  uint32_t a7_2 = 2 * a[7];
  c8 += (uint64_t)a1_2 * a7_2;
  uint32_t a3_4 = 4 * a[3];
  uint32_t a7_19 = 19 * a[7];
  c0 += (uint64_t)a3_4 * a7_19;
  c2 += (uint64_t)a3_4 * a9_19;
  c6 += (uint64_t)a3_2 * a[3];
  c8 += (uint64_t)a3_2 * a5_2;
  uint32_t a5_19 = 19 * a[5];
  c0 += (uint64_t)a5_2 * a5_19;
  uint32_t a5_4 = 4 * a[5];
  c2 += (uint64_t)a5_4 * a7_19;
  c4 += (uint64_t)a5_4 * a9_19;
  c4 += (uint64_t)a7_2 * a7_19;
  uint32_t a7_4 = 4 * a[7];
  c6 += (uint64_t)a7_4 * a9_19;
  uint32_t a9_2 = 2 * a[9];
  c8 += (uint64_t)a9_2 * a9_19;

  /* Carry from column 0 up to column 1. */
  uint64_t c1 = c0 >> 26;
  uint32_t r0 = (uint32_t)(c0 & 0x3ffffff);

  /* Columns 1, 3, 5, 7, 9. */
  c1 += (uint64_t)a0_2 * a[1];
  uint64_t c3 = (uint64_t)a0_2 * a[3];
  uint64_t c5 = (uint64_t)a0_2 * a[5];
  uint64_t c7 = (uint64_t)a0_2 * a[7];
  uint64_t c9 = (uint64_t)a0_2 * a[9];
  c1 += (uint64_t)a2_2 * a9_19;
  c5 += (uint64_t)a2_2 * a[3];
  c7 += (uint64_t)a2_2 * a[5];
  c9 += (uint64_t)a2_2 * a[7];
  c1 += (uint64_t)a4_2 * a7_19;
  c3 += (uint64_t)a4_2 * a9_19;
  c9 += (uint64_t)a4_2 * a[5];
  c3 += (uint64_t)a6_2 * a7_19;
  c5 += (uint64_t)a6_2 * a9_19;
  uint32_t a8_2 = 2 * a[8];
  c7 += (uint64_t)a8_2 * a9_19;
  c3 += (uint64_t)a1_2 * a[2];
  c5 += (uint64_t)a1_2 * a[4];
  c7 += (uint64_t)a1_2 * a[6];
  c9 += (uint64_t)a1_2 * a[8];
  c1 += (uint64_t)a3_2 * a8_19;
  c7 += (uint64_t)a3_2 * a[4];
  c9 += (uint64_t)a3_2 * a[6];
  c1 += (uint64_t)a5_2 * a6_19;
  c3 += (uint64_t)a5_2 * a8_19;
  c5 += (uint64_t)a7_2 * a8_19;

  /* Carry from column 1 up to column 9. */
  c2 += c1 >> 25;
  uint32_t r1 = (uint32_t)(c1 & 0x1ffffff);
  c3 += c2 >> 26;
  uint32_t r2 = (uint32_t)(c2 & 0x3ffffff);
  c4 += c3 >> 25;
  uint32_t r3 = (uint32_t)(c3 & 0x1ffffff);
  c5 += c4 >> 26;
  uint32_t r4 = (uint32_t)(c4 & 0x3ffffff);
  c6 += c5 >> 25;
  uint32_t r5 = (uint32_t)(c5 & 0x1ffffff);
  c7 += c6 >> 26;
  uint32_t r6 = (uint32_t)(c6 & 0x3ffffff);
  c8 += c7 >> 25;
  uint32_t r7 = (uint32_t)(c7 & 0x1ffffff);
  c9 += c8 >> 26;
  uint32_t r8 = (uint32_t)(c8 & 0x3ffffff);

  /* Wrap around: 2^255 = 19 (mod p). */
  uint64_t excess = c9 >> 25;
  uint32_t r9 = (uint32_t)(c9 & 0x1ffffff);
  c0 = r0 + 19 * excess;
  r1 += (uint32_t)(c0 >> 26);
  r0 = (uint32_t)(c0 & 0x3ffffff);

  /* Store the result. */
  out[0] = r0;
  out[1] = r1;
  out[2] = r2;
  out[3] = r3;
  out[4] = r4;
  out[5] = r5;
  out[6] = r6;
  out[7] = r7;
  out[8] = r8;
  out[9] = r9;
}

FE25519_FUNCTION void fe25519_add(uint32_t *out, const uint32_t *a, const uint32_t *b) {
  out[0] = a[0] + b[0];
  out[1] = a[1] + b[1];
  out[2] = a[2] + b[2];
  out[3] = a[3] + b[3];
  out[4] = a[4] + b[4];
  out[5] = a[5] + b[5];
  out[6] = a[6] + b[6];
  out[7] = a[7] + b[7];
  out[8] = a[8] + b[8];
  out[9] = a[9] + b[9];
}

FE25519_FUNCTION void fe25519_sub(uint32_t *out, const uint32_t *a, const uint32_t *b) {
  /* The constants are the limbs of 2p. */
  out[0] = a[0] + (0x7ffffda - b[0]);
  out[1] = a[1] + (0x3fffffe - b[1]);
  out[2] = a[2] + (0x7fffffe - b[2]);
  out[3] = a[3] + (0x3fffffe - b[3]);
  out[4] = a[4] + (0x7fffffe - b[4]);
  out[5] = a[5] + (0x3fffffe - b[5]);
  out[6] = a[6] + (0x7fffffe - b[6]);
  out[7] = a[7] + (0x3fffffe - b[7]);
  out[8] = a[8] + (0x7fffffe - b[8]);
  out[9] = a[9] + (0x3fffffe - b[9]);
}

FE25519_FUNCTION void fe25519_carry(uint32_t *out, const uint32_t *a) {
  /* Carry from column 0 up to column 9. */
  uint32_t c1 = a[1] + (a[0] >> 26);
  uint32_t r0 = a[0] & 0x3ffffff;
  uint32_t c2 = a[2] + (c1 >> 25);
  uint32_t r1 = c1 & 0x1ffffff;
  uint32_t c3 = a[3] + (c2 >> 26);
  uint32_t r2 = c2 & 0x3ffffff;
  uint32_t c4 = a[4] + (c3 >> 25);
  uint32_t r3 = c3 & 0x1ffffff;
  uint32_t c5 = a[5] + (c4 >> 26);
  uint32_t r4 = c4 & 0x3ffffff;
  uint32_t c6 = a[6] + (c5 >> 25);
  uint32_t r5 = c5 & 0x1ffffff;
  uint32_t c7 = a[7] + (c6 >> 26);
  uint32_t r6 = c6 & 0x3ffffff;
  uint32_t c8 = a[8] + (c7 >> 25);
  uint32_t r7 = c7 & 0x1ffffff;
  uint32_t c9 = a[9] + (c8 >> 26);
  uint32_t r8 = c8 & 0x3ffffff;

  /* Wrap around: 2^255 = 19 (mod p). */
  uint32_t excess = c9 >> 25;
  uint32_t r9 = c9 & 0x1ffffff;
  uint32_t c0 = r0 + 19 * excess;
  r1 += c0 >> 26;
  r0 = c0 & 0x3ffffff;

  /* Store the result. */
  out[0] = r0;
  out[1] = r1;
  out[2] = r2;
  out[3] = r3;
  out[4] = r4;
  out[5] = r5;
  out[6] = r6;
  out[7] = r7;
  out[8] = r8;
  out[9] = r9;
}

FE25519_FUNCTION void fe25519_from_bytes(uint32_t *out, const uint8_t *in) {
  uint64_t bits = in[0];
  bits += (uint64_t)in[1] << 8;
  bits += (uint64_t)in[2] << 16;
  bits += (uint64_t)in[3] << 24;
  out[0] = (uint32_t)(bits & 0x3ffffff);
  bits = bits >> 26;
  bits += (uint64_t)in[4] << 6;
  bits += (uint64_t)in[5] << 14;
  bits += (uint64_t)in[6] << 22;
  out[1] = (uint32_t)(bits & 0x1ffffff);
  bits = bits >> 25;
  bits += (uint64_t)in[7] << 5;
  bits += (uint64_t)in[8] << 13;
  bits += (uint64_t)in[9] << 21;
  out[2] = (uint32_t)(bits & 0x3ffffff);
  bits = bits >> 26;
  bits += (uint64_t)in[10] << 3;
  bits += (uint64_t)in[11] << 11;
  bits += (uint64_t)in[12] << 19;
  out[3] = (uint32_t)(bits & 0x1ffffff);
  bits = bits >> 25;
  bits += (uint64_t)in[13] << 2;
  bits += (uint64_t)in[14] << 10;
  bits += (uint64_t)in[15] << 18;
  out[4] = (uint32_t)(bits & 0x3ffffff);
  bits = bits >> 26;
  bits += in[16];
  bits += (uint64_t)in[17] << 8;
  bits += (uint64_t)in[18] << 16;
  bits += (uint64_t)in[19] << 24;
  out[5] = (uint32_t)(bits & 0x1ffffff);
  bits = bits >> 25;
  bits += (uint64_t)in[20] << 7;
  bits += (uint64_t)in[21] << 15;
  bits += (uint64_t)in[22] << 23;
  out[6] = (uint32_t)(bits & 0x3ffffff);
  bits = bits >> 26;
  bits += (uint64_t)in[23] << 5;
  bits += (uint64_t)in[24] << 13;
  bits += (uint64_t)in[25] << 21;
  out[7] = (uint32_t)(bits & 0x1ffffff);
  bits = bits >> 25;
  bits += (uint64_t)in[26] << 4;
  bits += (uint64_t)in[27] << 12;
  bits += (uint64_t)in[28] << 20;
  out[8] = (uint32_t)(bits & 0x3ffffff);
  bits = bits >> 26;
  bits += (uint64_t)in[29] << 2;
  bits += (uint64_t)in[30] << 10;
  bits += (uint64_t)in[31] << 18;
  out[9] = (uint32_t)(bits & 0x1ffffff);
}

FE25519_FUNCTION void fe25519_to_bytes(uint8_t *out, const uint32_t *a) {
  /* Carry from column 0 up to column 9. */
  uint32_t c1 = a[1] + (a[0] >> 26);
  uint32_t r0 = a[0] & 0x3ffffff;
  uint32_t c2 = a[2] + (c1 >> 25);
  uint32_t r1 = c1 & 0x1ffffff;
  uint32_t c3 = a[3] + (c2 >> 26);
  uint32_t r2 = c2 & 0x3ffffff;
  uint32_t c4 = a[4] + (c3 >> 25);
  uint32_t r3 = c3 & 0x1ffffff;
  uint32_t c5 = a[5] + (c4 >> 26);
  uint32_t r4 = c4 & 0x3ffffff;
  uint32_t c6 = a[6] + (c5 >> 25);
  uint32_t r5 = c5 & 0x1ffffff;
  uint32_t c7 = a[7] + (c6 >> 26);
  uint32_t r6 = c6 & 0x3ffffff;
  uint32_t c8 = a[8] + (c7 >> 25);
  uint32_t r7 = c7 & 0x1ffffff;
  uint32_t c9 = a[9] + (c8 >> 26);
  uint32_t r8 = c8 & 0x3ffffff;

  /* Wrap around: 2^255 = 19 (mod p). */
  uint32_t excess = c9 >> 25;
  uint32_t r9 = c9 & 0x1ffffff;
  uint32_t c0 = r0 + 19 * excess;
  r1 += c0 >> 26;
  r0 = c0 & 0x3ffffff;

  /* Now r < 2p, so q = (r + 19) >> 255 tells whether r >= p. */
  uint32_t q = r0 + 19;
  q = r1 + (q >> 26);
  q = r2 + (q >> 25);
  q = r3 + (q >> 26);
  q = r4 + (q >> 25);
  q = r5 + (q >> 26);
  q = r6 + (q >> 25);
  q = r7 + (q >> 26);
  q = r8 + (q >> 25);
  q = r9 + (q >> 26);
  q = q >> 25;

  /* Subtract q p: add 19 q and drop bit 255. */
  r0 += 19 * q;
  r1 += r0 >> 26;
  r0 = r0 & 0x3ffffff;
  r2 += r1 >> 25;
  r1 = r1 & 0x1ffffff;
  r3 += r2 >> 26;
  r2 = r2 & 0x3ffffff;
  r4 += r3 >> 25;
  r3 = r3 & 0x1ffffff;
  r5 += r4 >> 26;
  r4 = r4 & 0x3ffffff;
  r6 += r5 >> 25;
  r5 = r5 & 0x1ffffff;
  r7 += r6 >> 26;
  r6 = r6 & 0x3ffffff;
  r8 += r7 >> 25;
  r7 = r7 & 0x1ffffff;
  r9 += r8 >> 26;
  r8 = r8 & 0x3ffffff;
  r9 = r9 & 0x1ffffff;

  /* Cut the limbs into bytes. */
  uint64_t bits = r0;
  out[0] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[1] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[2] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r1 << 2;
  out[3] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[4] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[5] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r2 << 3;
  out[6] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[7] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[8] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r3 << 5;
  out[9] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[10] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[11] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r4 << 6;
  out[12] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[13] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[14] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[15] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += r5;
  out[16] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[17] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[18] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r6 << 1;
  out[19] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[20] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[21] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r7 << 3;
  out[22] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[23] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[24] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r8 << 4;
  out[25] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[26] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[27] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  bits += (uint64_t)r9 << 6;
  out[28] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[29] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[30] = (uint8_t)(bits & 0xff);
  bits = bits >> 8;
  out[31] = (uint8_t)(bits & 0xff);
}

/* The same as one type, for templates. */
struct fe25519_field {
  static constexpr int m = 255;
  static constexpr uint32_t k = 19;
  static constexpr int limbs = FE25519_LIMBS;
  static constexpr int bytes = FE25519_BYTES;
  static constexpr int headroom = FE25519_HEADROOM;
  static constexpr int carry_headroom = FE25519_CARRY_HEADROOM;
  static constexpr uint32_t limb_maxima[limbs] = {
      0x3ffffff, 0x20006ae, 0x3ffffff, 0x1ffffff, 0x3ffffff, 0x1ffffff, 0x3ffffff, 0x1ffffff,
      0x3ffffff, 0x1ffffff,};

  static FE25519_FUNCTION void mul(uint32_t *out, const uint32_t *a, const uint32_t *b) { fe25519_mul(out, a, b); }
  static FE25519_FUNCTION void sqr(uint32_t *out, const uint32_t *a) { fe25519_sqr(out, a); }
  static FE25519_FUNCTION void add(uint32_t *out, const uint32_t *a, const uint32_t *b) { fe25519_add(out, a, b); }
  static FE25519_FUNCTION void sub(uint32_t *out, const uint32_t *a, const uint32_t *b) { fe25519_sub(out, a, b); }
  static FE25519_FUNCTION void carry(uint32_t *out, const uint32_t *a) { fe25519_carry(out, a); }
  static FE25519_FUNCTION void from_bytes(uint32_t *out, const uint8_t *in) { fe25519_from_bytes(out, in); }
  static FE25519_FUNCTION void to_bytes(uint8_t *out, const uint32_t *a) { fe25519_to_bytes(out, a); }
};

#endif
// NOLINTEND
