#include "core/families/points/scaled_library.hpp"

#include <openssl/crypto.h>

namespace gpucrypt {
namespace {

const ScaledProblem& as_scaled(const Problem& problem) { return static_cast<const ScaledProblem&>(problem); }

/// Rewrites items as those of the plain problem. Without scalars, the point that it finds is the result.
class OverLibrary final : public Routine {
 public:
  OverLibrary(const ScaledProblem& problem, PointFinder find, const Kernel& library)
      : problem_(problem),
        find_(find),
        multiplier_(problem.scalars().exists() ? library.routine(problem.plain()) : nullptr) {}

  void compute(Group& group, std::size_t first, std::size_t count) override {
    const ScalarSource& scalars = problem_.scalars();
    Group plain{.problem = &problem_.plain()};
    plain.inputs.reserve(count * plain.problem->input_bytes());
    for (std::size_t i = 0; i < count; ++i) {
      const ByteView input = group.input(first + i);
      const ByteSpan rewritten = plain.add();
      copy_to(scalars.of(input), rewritten.data());
      find_(problem_, problem_.operand_of(input), rewritten.subspan(scalars.bytes()));
    }
    if (multiplier_) {
      plain.outputs.resize(count * problem_.output_bytes());
      multiplier_->compute(plain, 0, count);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const ByteView result = multiplier_ ? ByteView(plain.output(i)) : plain.input(i);
      copy_to(result.first(problem_.output_bytes()), group.output(first + i).data());
      group.statuses[first + i] = multiplier_ ? plain.statuses[i] : Status::ok;
    }
  }

 private:
  const ScaledProblem& problem_;
  PointFinder find_;
  std::unique_ptr<Routine> multiplier_;
};

class SodiumRistrettoMul final : public RistrettoRoutine {
 public:
  explicit SodiumRistrettoMul(const RistrettoProblem& problem) : RistrettoRoutine(problem), mul_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    const auto& base = mul_.shared_base();
    return multiply(input, base ? ByteView(*base) : mul_.operand_of(input), output);
  }

 private:
  const RistrettoProblem& mul_;
};

}  // namespace

std::vector<Kernel> rows_over_libraries(std::span<const Kernel> rows, std::string_view plain_task,
                                        std::string_view task, PointFinder find) {
  std::vector<Kernel> derived;
  for (const Kernel& library : rows) {
    if (!library.is_library() || library.task != plain_task) continue;
    Kernel& row = derived.emplace_back(library);
    row.task = task;
    row.sample = nullptr;
    row.loses_to_reference = nullptr;
    row.fits = [library](const Problem& problem) {
      const EcMulProblem& plain = as_scaled(problem).plain();
      return plain.task() == library.task && library.fits(plain);
    };
    row.routine = [library, find](const Problem& problem) {
      return std::make_unique<OverLibrary>(as_scaled(problem), find, library);
    };
  }
  return derived;
}

Status RistrettoRoutine::multiply(ByteView input, ByteView element, ByteSpan output) {
  if (!problem_.scalars().exists()) {
    copy_to(element, output.data());
    return Status::ok;
  }
  const SecretScalar reduced = modulo_order_.reduce(problem_.scalars().of(input));
  const ByteView scalar = reduced.little_endian(ristretto::kBytes);
  if (CRYPTO_memcmp(element.data(), generator_.data(), generator_.size()) != 0)
    return ristretto::multiply(scalar, element, output) ? Status::ok : point_status::off_curve;
  ristretto::multiply_generator(scalar, output);
  return Status::ok;
}

std::unique_ptr<Routine> make_sodium_ristretto_routine(const RistrettoProblem& problem) {
  return std::make_unique<SodiumRistrettoMul>(problem);
}

}  // namespace gpucrypt
