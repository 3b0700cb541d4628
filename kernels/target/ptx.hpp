// Inline PTX, which with ptx_async.hpp is all of it. Only the other headers of this folder call it.
#pragma once

#include "kernels/target/target.hpp"

#ifdef __CUDA_ARCH__
namespace gpucrypt::ptx {

#define GC_PTX __device__ __forceinline__

// The carry flag is invisible to the compiler, so every statement that touches it is volatile.
#define GC_PTX_BINARY(name, instruction)                               \
  GC_PTX Limb name(Limb a, Limb b) {                                   \
    Limb r;                                                            \
    asm volatile(instruction " %0,%1,%2;" : "=r"(r) : "r"(a), "r"(b)); \
    return r;                                                          \
  }
GC_PTX_BINARY(add_cc, "add.cc.u32")
GC_PTX_BINARY(addc_cc, "addc.cc.u32")
GC_PTX_BINARY(addc, "addc.u32")
GC_PTX_BINARY(sub_cc, "sub.cc.u32")
GC_PTX_BINARY(subc_cc, "subc.cc.u32")
GC_PTX_BINARY(subc, "subc.u32")
#undef GC_PTX_BINARY

// ptxas fuses each low/high pair into one IMAD.WIDE.
GC_PTX void mad_wide_cc(Limb& low, Limb& high, Limb a, Limb b) {
  asm volatile("mad.lo.cc.u32 %0,%2,%3,%0; madc.hi.cc.u32 %1,%2,%3,%1;"
               : "+r"(low), "+r"(high)
               : "r"(a), "r"(b));
}

GC_PTX void madc_wide_cc(Limb& low, Limb& high, Limb a, Limb b) {
  asm volatile("madc.lo.cc.u32 %0,%2,%3,%0; madc.hi.cc.u32 %1,%2,%3,%1;"
               : "+r"(low), "+r"(high)
               : "r"(a), "r"(b));
}

GC_PTX void hide(Limb& value) { asm volatile("" : "+r"(value)); }

GC_PTX Limb shared_address(const void* pointer) { return __cvta_generic_to_shared(pointer); }

/// Loads four 8 x 16-byte matrices; lane i gives the address of row i % 8 of matrix i / 8.
GC_PTX void ldmatrix_x4(Limb (&r)[4], const void* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3},[%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
               : "r"(shared_address(row))
               : "memory");
}

GC_PTX void mma_m16n8k32(Limb (&d)[4], const Limb (&a)[4], Limb b0, Limb b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32 {%0,%1,%2,%3},{%4,%5,%6,%7},{%8,%9},{%0,%1,%2,%3};"
      : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
GC_PTX void fence_async_proxy() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

GC_PTX void wgmma_fence() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }

GC_PTX void wgmma_commit_and_wait() {
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
}

#define GC_PTX_TILE(mode, t) mode(d[t][0]), mode(d[t][1]), mode(d[t][2]), mode(d[t][3])
#define GC_PTX_WGMMA(mode, accumulate)                                                                   \
  asm volatile(                                                                                          \
      "wgmma.mma_async.sync.aligned.m64n64k32.s32.u8.u8 {%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13," \
      "%14,%15,%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31},{%32,%33,%34,%35},%"     \
      "36," accumulate ";"                                                                               \
      : GC_PTX_TILE(mode, 0), GC_PTX_TILE(mode, 1), GC_PTX_TILE(mode, 2), GC_PTX_TILE(mode, 3),          \
        GC_PTX_TILE(mode, 4), GC_PTX_TILE(mode, 5), GC_PTX_TILE(mode, 6), GC_PTX_TILE(mode, 7)           \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b)                                               \
      : "memory")

/// d = a * b, plus the old d if `accumulate`; b is a shared-memory matrix descriptor.
GC_PTX void wgmma_m64n64k32(Limb (&d)[8][4], const Limb (&a)[4], DoubleLimb b, bool accumulate) {
  if (accumulate) {
    GC_PTX_WGMMA("+r", "1");
  } else {
    GC_PTX_WGMMA("=r", "0");
  }
}
#undef GC_PTX_WGMMA
#undef GC_PTX_TILE
#endif

#undef GC_PTX

}  // namespace gpucrypt::ptx
#endif
