#include "core/families/paillier/library.hpp"

#include <deque>

#include "core/engine/lane_routine.hpp"
#include "core/families/paillier/fixed_power.hpp"
#include "kernels/paillier/stages.hpp"

namespace gpucrypt {
namespace {

using namespace silent;

constexpr std::string_view kAllSizes = "Paillier-1024 to Paillier-4096";

/// Takes items N at a time. Where fewer are left, the last stands in for the others.
template <std::size_t N>
class SeveralAtOnce : public Routine {
 public:
  void compute(Group& group, std::size_t first, std::size_t count) final {
    for (const std::size_t end = first + count; first < end; first += N) {
      std::array<WordView, N> inputs;
      for (std::size_t i = 0; i < N; ++i) inputs[i] = as_words(group.input(std::min(first + i, end - 1)));
      const Results results = run(inputs);
      for (std::size_t i = 0; i < N && first + i < end; ++i) {
        std::ranges::fill(group.output(first + i), 0);
        if (results[i].status == Status::ok) write_words(results[i].number, group.output(first + i));
        group.statuses[first + i] = results[i].status;
      }
    }
  }

 protected:
  struct Result {
    Words number;
    Status status = Status::ok;

    void fail(Status cause) {
      if (status == Status::ok) status = cause;
    }
  };
  using Results = std::array<Result, N>;

  virtual Results run(const std::array<WordView, N>& inputs) = 0;
};

template <class Power, std::size_t N = Power::kAtOnce>
class EncryptRoutine final : public SeveralAtOnce<N> {
 public:
  explicit EncryptRoutine(const PaillierEncryptProblem& problem)
      : problem_(problem), n_(words_of(problem.key().n)), n_squared_(words_of(problem.key().n_squared())) {
    for (const PaillierEncryptProblem::Part& part : problem.parts()) {
      weights_.push_back(words_of(problem.in_part_alone(static_cast<int>(powers_.size()), 1)));
      powers_.emplace_back(part.exponent, part.modulus);
    }
  }

 private:
  using typename SeveralAtOnce<N>::Results;

  Results run(const std::array<WordView, N>& inputs) override {
    const std::size_t nonce_words = problem_.nonce_bytes() / sizeof(mp_limb_t);
    Results masks;
    masks.fill({Words(n_squared_.size() + 1, 0)});
    for (std::size_t part = 0; part < powers_.size(); ++part) {
      std::array<Words, N> powers;
      for (std::size_t i = 0; i < N; ++i)
        powers[i].assign(inputs[i].begin(), inputs[i].begin() + nonce_words);
      const bool done = powers_[part].raise(powers);
      for (std::size_t i = 0; i < N; ++i) {
        add_to(masks[i].number, product_modulo(powers[i], weights_[part], n_squared_));
        if (!done) masks[i].fail(kDeclined);
      }
    }
    for (std::size_t i = 0; i < N; ++i)
      masks[i].number = product_modulo(bare(inputs[i].subspan(nonce_words)), masks[i].number, n_squared_);
    return masks;
  }

  Words bare(WordView operand) const {
    return problem_.operand() == PaillierEncryptProblem::Operand::value
               ? product_plus_one(operand, n_)
               : Words(operand.begin(), operand.end());
  }

  const PaillierEncryptProblem& problem_;
  Words n_;
  Words n_squared_;
  std::deque<Power> powers_;
  std::vector<Words> weights_;
};

/// As `paillier_blind` and `PaillierOpen` do it.
template <class Power, std::size_t N = Power::kAtOnce>
class DecryptRoutine final : public SeveralAtOnce<N> {
 public:
  explicit DecryptRoutine(const PaillierDecryptProblem& problem)
      : n_(words_of(problem.key().n)), halves_{Half(problem.key(), 0), Half(problem.key(), 1)} {}

 private:
  using typename SeveralAtOnce<N>::Result;
  using typename SeveralAtOnce<N>::Results;

  struct Half {
    Half(const PaillierPrivateKey& key, int i)
        : prime(words_of(key.primes[i])),
          square(words_of(key.primes[i] * key.primes[i])),
          weight(words_of(crt_weight(key, i))),
          power(key.primes[i] - 1, key.primes[i] * key.primes[i]) {}

    Words prime;
    Words square;
    Words weight;
    Power power;
  };

  Results run(const std::array<WordView, N>& inputs) override {
    Results values;
    values.fill({Words(n_.size() + 1, 0)});
    for (Half& half : halves_) {
      std::array<Words, N> blinds;
      std::array<Words, N> powers;
      for (std::size_t i = 0; i < N; ++i) {
        Words t(half.prime.size() + 1);
        openssl::fill_random(writable_bytes(t));
        blinds[i] = product_plus_one(t, half.prime);
        powers[i] = product(inputs[i], blinds[i]);
      }
      const bool done = half.power.raise(powers);
      for (std::size_t i = 0; i < N; ++i) {
        if (!done) values[i].fail(kDeclined);
        add_share(half, product_modulo(powers[i], blinds[i], half.square), values[i]);
      }
    }
    for (Result& value : values) divide(value.number, n_);
    return values;
  }

  void add_share(const Half& half, Words power, Result& value) const {
    Words share = product(divide(power, half.prime), half.weight);
    // The remainder is the same for all ciphertexts, so it tells nothing.
    if (!std::ranges::all_of(WordView(power).subspan(1), std::logical_not()) || power[0] > 1)
      value.fail(Status::check_failed);
    if (power[0] == 0) value.fail(kNotACiphertext);
    divide(share, n_);
    add_to(value.number, share);
  }

  Words n_;
  std::array<Half, 2> halves_;
};

class AddRoutine final : public ItemRoutine {
 public:
  explicit AddRoutine(const PaillierAddProblem& problem) : n_squared_(words_of(problem.key().n_squared())) {}

  Status run(ByteView input, ByteSpan output) override {
    const WordView first = as_words(input.first(output.size()));
    Words total(first.begin(), first.end());
    for (input = input.subspan(output.size()); !input.empty(); input = input.subspan(output.size()))
      total = product_modulo(total, as_words(input.first(output.size())), n_squared_);
    write_words(total, output);
    return Status::ok;
  }

 private:
  Words n_squared_;
};

}  // namespace

void add_paillier_library_rows(std::vector<Kernel>& rows) {
  using enum LibraryTiming;
  using Encrypt = PaillierEncryptProblem;
  using Decrypt = PaillierDecryptProblem;
  if (crypto_mb() != nullptr) {
    rows.push_back(crypto_mb_row<Encrypt, EncryptRoutine<CryptoMbPower>>(
        "powers of 513-4096 bits", constant, [](const Encrypt& problem) {
          return std::ranges::all_of(problem.parts(), CryptoMbPower::takes, &Encrypt::Part::modulus);
        }));
    rows.push_back(crypto_mb_row<Decrypt, DecryptRoutine<CryptoMbPower>>(
        "powers of 513-4096 bits", constant, [](const Decrypt& problem) {
          return std::ranges::all_of(
              problem.key().primes, [](const Integer& prime) { return CryptoMbPower::takes(prime * prime); });
        }));
  }
  rows.push_back(library_row(Arith::openssl, kAllSizes, constant,
                             make_routine_of<EncryptRoutine<OpensslPower>, Encrypt>));
  rows.push_back(library_row(Arith::openssl, kAllSizes, constant,
                             make_routine_of<DecryptRoutine<OpensslPower>, Decrypt>));
  rows.push_back(
      library_row(Arith::gmp, kAllSizes, constant, make_routine_of<AddRoutine, PaillierAddProblem>));
}

}  // namespace gpucrypt
