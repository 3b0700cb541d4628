#include "core/families/signatures/message_problem.hpp"

#include "core/plumbing/support/test_values.hpp"
#include "kernels/codecs/message_schemes.hpp"

namespace gpucrypt {

MessageProblem::MessageProblem(std::string_view task, CurveId curve, std::optional<CurveKey> shared_key,
                               std::size_t fixed_bytes, std::size_t capacity, std::size_t output_bytes)
    : Problem(task, std::string(name_of(curve)),
              (shared_key ? 0 : kKeyBytes) + fixed_bytes + kLengthBytes + capacity, output_bytes),
      curve_(named_curve(curve)),
      shared_key_(std::move(shared_key)),
      capacity_(capacity) {}

void MessageProblem::put_message(ByteView message, ByteSpan input) const {
  put_scheme_message(message, input.subspan(message_offset()));
}

ByteView MessageProblem::message_of(ByteView input) const {
  Limb size = 0;
  std::memcpy(&size, &input[message_offset()], sizeof size);
  return input.last(capacity_).first(size);
}

void MessageProblem::put_test_message(TestValues& values, bool edge_cases, ByteSpan input) const {
  std::vector<Byte> message(edge_cases ? values.index(capacity_ + 1) : 32);
  values.fill(message);
  put_message(message, input);
}

MessageSignProblem::MessageSignProblem(std::string_view task, CurveId curve,
                                       std::optional<CurveKey> shared_key, std::size_t aux_bytes,
                                       std::size_t capacity, bool checked)
    : MessageProblem(task, curve, std::move(shared_key), aux_bytes, capacity, kSignatureBytes),
      checked_(checked) {}

MessageVerifyProblem::MessageVerifyProblem(std::string_view task, CurveId curve,
                                           std::optional<CurveKey> shared_key, std::size_t capacity)
    : MessageProblem(task, curve, std::move(shared_key), kSignatureBytes, capacity, sizeof(Quad)) {}

}  // namespace gpucrypt
