// Hopper's matrix products of several widths, and the copies that feed them.
#pragma once

#include "kernels/target/ptx.hpp"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
namespace gpucrypt::ptx {

#define GC_PTX __device__ __forceinline__

/// Makes a barrier in shared memory, each of whose phases ends with one bulk copy.
GC_PTX void init_barrier(Limb barrier) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0],1;" ::"r"(barrier) : "memory");
}

/// Starts to copy from global to shared memory.
GC_PTX void copy_bulk(Limb to, const void* from, Limb bytes, Limb barrier) {
  asm volatile(
      "mbarrier.arrive.expect_tx.shared::cta.b64 _,[%3],%2;"
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0],[%1],%2,[%3];" ::"r"(to),
      "l"(from), "r"(bytes), "r"(barrier)
      : "memory");
}

/// Waits for the end of the barrier's phase that has this parity.
GC_PTX void wait_for_phase(Limb barrier, Limb parity) {
  asm volatile(
      "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done,[%0],%1; @!done bra again; "
      "}" ::"r"(barrier),
      "r"(parity)
      : "memory");
}

GC_PTX void prefetch_to_l2(const void* address) { asm volatile("prefetch.global.L2 [%0];" ::"l"(address)); }

/// Starts to copy 16 bytes from global to shared memory.
GC_PTX void copy_quad(Limb to, const void* from) {
  asm volatile("cp.async.cg.shared.global [%0],[%1],16;" ::"r"(to), "l"(from) : "memory");
}

GC_PTX void wait_for_quads() { asm volatile("cp.async.wait_all;" ::: "memory"); }

GC_PTX void wgmma_commit() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
GC_PTX void wgmma_wait() { asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory"); }

/// d = a * b, plus the old d if `accumulate`, for 16 `Strips` columns; b is a shared-memory matrix
/// descriptor.
template <int Strips>
GC_PTX void wgmma(Limb (*d)[8], const Limb (&a)[4], DoubleLimb b, bool accumulate);

#define GC_PTX_STRIP(mode, s)                                                                              \
  mode(d[s][0]), mode(d[s][1]), mode(d[s][2]), mode(d[s][3]), mode(d[s][4]), mode(d[s][5]), mode(d[s][6]), \
      mode(d[s][7])
#define GC_PTX_SUMS_1(mode) GC_PTX_STRIP(mode, 0)
#define GC_PTX_SUMS_2(mode) GC_PTX_SUMS_1(mode), GC_PTX_STRIP(mode, 1)
#define GC_PTX_SUMS_3(mode) GC_PTX_SUMS_2(mode), GC_PTX_STRIP(mode, 2)
#define GC_PTX_SUMS_4(mode) GC_PTX_SUMS_3(mode), GC_PTX_STRIP(mode, 3)
#define GC_PTX_SUMS_5(mode) GC_PTX_SUMS_4(mode), GC_PTX_STRIP(mode, 4)
#define GC_PTX_SUMS_6(mode) GC_PTX_SUMS_5(mode), GC_PTX_STRIP(mode, 5)
#define GC_PTX_SUMS_7(mode) GC_PTX_SUMS_6(mode), GC_PTX_STRIP(mode, 6)
#define GC_PTX_SUMS_8(mode) GC_PTX_SUMS_7(mode), GC_PTX_STRIP(mode, 7)
#define GC_PTX_SUMS_9(mode) GC_PTX_SUMS_8(mode), GC_PTX_STRIP(mode, 8)
#define GC_PTX_NAMES_1 "%0,%1,%2,%3,%4,%5,%6,%7"
#define GC_PTX_NAMES_2 GC_PTX_NAMES_1 ",%8,%9,%10,%11,%12,%13,%14,%15"
#define GC_PTX_NAMES_3 GC_PTX_NAMES_2 ",%16,%17,%18,%19,%20,%21,%22,%23"
#define GC_PTX_NAMES_4 GC_PTX_NAMES_3 ",%24,%25,%26,%27,%28,%29,%30,%31"
#define GC_PTX_NAMES_5 GC_PTX_NAMES_4 ",%32,%33,%34,%35,%36,%37,%38,%39"
#define GC_PTX_NAMES_6 GC_PTX_NAMES_5 ",%40,%41,%42,%43,%44,%45,%46,%47"
#define GC_PTX_NAMES_7 GC_PTX_NAMES_6 ",%48,%49,%50,%51,%52,%53,%54,%55"
#define GC_PTX_NAMES_8 GC_PTX_NAMES_7 ",%56,%57,%58,%59,%60,%61,%62,%63"
#define GC_PTX_NAMES_9 GC_PTX_NAMES_8 ",%64,%65,%66,%67,%68,%69,%70,%71"

#define GC_PTX_PRODUCT(strips, columns, operands, mode, accumulate)                                 \
  asm volatile("wgmma.mma_async.sync.aligned.m64n" #columns "k32.s32.u8.u8 {" GC_PTX_NAMES_##strips \
               "}," operands "," accumulate ";"                                                     \
               : GC_PTX_SUMS_##strips(mode)                                                         \
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b)                                 \
               : "memory")
#define GC_PTX_WGMMA(strips, columns, operands)                                              \
  template <>                                                                                \
  GC_PTX void wgmma<strips>(Limb(*d)[8], const Limb(&a)[4], DoubleLimb b, bool accumulate) { \
    if (accumulate) {                                                                        \
      GC_PTX_PRODUCT(strips, columns, operands, "+r", "1");                                  \
    } else {                                                                                 \
      GC_PTX_PRODUCT(strips, columns, operands, "=r", "0");                                  \
    }                                                                                        \
  }
GC_PTX_WGMMA(2, 32, "{%16,%17,%18,%19},%20")
GC_PTX_WGMMA(4, 64, "{%32,%33,%34,%35},%36")
GC_PTX_WGMMA(7, 112, "{%56,%57,%58,%59},%60")
GC_PTX_WGMMA(9, 144, "{%72,%73,%74,%75},%76")
#undef GC_PTX_WGMMA
#undef GC_PTX_PRODUCT
#undef GC_PTX

}  // namespace gpucrypt::ptx
#endif
