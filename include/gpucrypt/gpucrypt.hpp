// gpucrypt's host library: modular arithmetic on batches of long integers, on a GPU where that is faster.
// Link gpucrypt::gpucrypt. Every function may be called from several threads at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#pragma GCC visibility push(default)

namespace gpucrypt {
inline namespace v1 {

/// Non-negative integers one after another. Each is `width` limbs of 32 bits, least significant first.
/// An operand has one number for each result, or a single one that all of them share.
struct Numbers {
  std::span<const std::uint32_t> limbs;
  std::size_t width;
};

/// Room for the results, laid out as `Numbers` are. It sets the size of the batch, must be as wide as the
/// longest modulus, and must not overlap an operand.
struct Results {
  std::span<std::uint32_t> limbs;
  std::size_t width;
};

struct Options {
  std::string device = "auto";  ///< As --device: auto, cpu, gpu, or gpu:N[,gpu:M...].
  int threads = 0;              ///< Host threads; 0 for all cores.
  bool variable_time = false;   ///< Lets `modexp` take kernels whose timing depends on its operands.
};

/// A bad argument, an item that has no result, or a failed device. The results are then unspecified.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// base^exponent mod modulus, for operands of up to 16384 bits. Constant-time but for the operands' lengths
/// and the modulus. A shared modulus is much faster on a GPU, and a shared base with it faster still.
void modexp(Results results, Numbers base, Numbers exponent, Numbers modulus, const Options& options = {});

// These take operands of up to 65536 bits, which may exceed the modulus. They are not constant-time.

void modadd(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options = {});
void modsub(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options = {});
void modmul(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options = {});
void modinv(Results results, Numbers a, Numbers modulus, const Options& options = {});

}  // namespace v1
}  // namespace gpucrypt

#pragma GCC visibility pop
