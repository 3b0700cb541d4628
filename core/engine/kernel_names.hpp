// What --kernel and --arith select. Reports and baselines store the names, so those never change.
// A study's own kernels are unnamed.
#pragma once

#include <array>
#include <string_view>

namespace gpucrypt {

// clang-format off
enum class Algorithm {
  unnamed, library,
  m_ary, binary, comb,
  window, wnaf, ladder, double_and_add, lim_lee, table, add, ntt,
  product, montgomery, carry_scan, schoolbook, lehmer, hkdf,
};

inline constexpr auto kAlgorithmNames = std::to_array<std::string_view>({
  "", "library",
  "m-ary", "binary", "comb",
  "window", "wnaf", "ladder", "double-and-add", "lim-lee", "table", "add", "ntt",
  "product", "montgomery", "carry-scan", "schoolbook", "lehmer", "hkdf"});

/// A kernel's way to multiply or, with `Algorithm::library`, its library.
enum class Arith {
  unnamed,
  sos, cios, cios_sos, fios, fips, special, convolved, dpf, tensor, rns, limbs, words,
  openssl, gmp, crypto_mb, libsodium, libsecp256k1, ipp,
};

inline constexpr auto kArithNames = std::to_array<std::string_view>({
  "",
  "sos", "cios", "cios-sos", "fios", "fips", "special", "convolved", "dpf", "tensor", "rns", "limbs", "words",
  "openssl", "gmp", "crypto_mb", "libsodium", "libsecp256k1", "ipp"});
// clang-format on

inline std::string_view name_of(Algorithm algorithm) {
  return kAlgorithmNames.at(static_cast<std::size_t>(algorithm));
}
inline std::string_view name_of(Arith arith) { return kArithNames.at(static_cast<std::size_t>(arith)); }

}  // namespace gpucrypt
