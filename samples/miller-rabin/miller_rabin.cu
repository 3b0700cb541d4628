// Tests numbers of up to 512 bits for primality, one GPU thread to a number.
//
//     printf '%x\n' 561 65537 | miller-rabin
//
// Without a GPU, or without nvcc, the same function runs on the host.
#include <gpucrypt/device.hpp>
#include <iostream>
#include <random>
#include <string>
#include <vector>

#ifdef __CUDACC__
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

namespace {

constexpr int kLimbs = 16;
constexpr int kRounds = 32;  // each lets at most about a quarter of the composites through

using Number = gpucrypt::device::Number<kLimbs>;
using Modulus = gpucrypt::device::Modulus<kLimbs>;

struct Candidate {
  Number n;
  bool probably_prime;
};

struct Bases {
  Number numbers[kRounds];
};

HOST_AND_DEVICE void halve(Number& x) {
  for (int i = 0; i < kLimbs; ++i) x[i] = x[i] >> 1 | (i + 1 < kLimbs ? x[i + 1] << 31 : 0);
}

/// With n - 1 = d 2^s and d odd, a prime n has base^d = 1, or base^(d 2^i) = -1 for some i < s.
HOST_AND_DEVICE bool is_probably_prime(const Number& n, const Bases& bases) {
  bool one_limb = true;
  for (int i = 1; i < kLimbs; ++i) one_limb = one_limb && n[i] == 0;
  if (one_limb && n[0] <= 2) return n[0] == 2;
  if (n[0] % 2 == 0) return false;

  Number d = n;
  int s = 0;
  for (d[0] -= 1; d[0] % 2 == 0; ++s) halve(d);

  const Modulus modulus(n);
  const Modulus::Residue zero;
  const Modulus::Residue minus_one = modulus.subtract(zero, modulus.one());
  for (const Number& number : bases.numbers) {
    const Modulus::Residue base = modulus.residue(number);
    Modulus::Residue x = modulus.power(base, d);
    if (base == zero || x == modulus.one()) continue;
    for (int i = 1; i < s && x != minus_one; ++i) x = modulus.square(x);
    if (x != minus_one) return false;
  }
  return true;
}

#ifdef __CUDACC__
__global__ void test_all(Candidate* candidates, std::size_t count, const __grid_constant__ Bases bases) {
  const std::size_t i = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  if (i < count) candidates[i].probably_prime = is_probably_prime(candidates[i].n, bases);
}

/// False if there is no GPU, or if it fails.
bool test_on_gpu(std::vector<Candidate>& candidates, const Bases& bases) {
  constexpr int kThreads = 128;
  const std::size_t bytes = candidates.size() * sizeof(Candidate);
  Candidate* copy = nullptr;
  if (cudaMalloc(&copy, bytes) != cudaSuccess) return false;
  bool done = cudaMemcpy(copy, candidates.data(), bytes, cudaMemcpyHostToDevice) == cudaSuccess;
  if (done) test_all<<<candidates.size() / kThreads + 1, kThreads>>>(copy, candidates.size(), bases);
  done = done && cudaGetLastError() == cudaSuccess &&
         cudaMemcpy(candidates.data(), copy, bytes, cudaMemcpyDeviceToHost) == cudaSuccess;
  cudaFree(copy);
  return done;
}
#else
bool test_on_gpu(std::vector<Candidate>& /*candidates*/, const Bases& /*bases*/) { return false; }
#endif

bool parse_hex(const std::string& digits, Number& n) {
  if (digits.size() > 8 * kLimbs || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
    return false;
  const std::string padded = std::string(8 * kLimbs - digits.size(), '0') + digits;
  for (int i = 0; i < kLimbs; ++i) n[i] = std::stoul(padded.substr(8 * (kLimbs - 1 - i), 8), nullptr, 16);
  return true;
}

}  // namespace

int main() {
  std::vector<Candidate> candidates;
  for (std::string digits; std::cin >> digits;) {
    if (parse_hex(digits, candidates.emplace_back().n)) continue;
    std::cerr << "miller-rabin: " << digits << " is not hex of at most " << 32 * kLimbs << " bits\n";
    return 1;
  }

  std::random_device source;
  Bases bases;
  for (Number& base : bases.numbers) {
    for (auto& limb : base.limbs) limb = source();
  }

  if (!test_on_gpu(candidates, bases)) {
    std::cerr << "miller-rabin: no usable GPU, so testing on the host\n";
    for (Candidate& candidate : candidates) candidate.probably_prime = is_probably_prime(candidate.n, bases);
  }
  for (const Candidate& candidate : candidates)
    std::cout << (candidate.probably_prime ? "probably prime\n" : "not prime\n");
}
