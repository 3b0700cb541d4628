#include "core/families/signatures/ml_dsa/key_maker.hpp"

#include <fmt/format.h>

#include "kernels/codecs/ml_dsa.hpp"

namespace gpucrypt {

void MlDsaKeyMaker::derive(Block& block, const Column& private_keys, const Column& results) const {
  block.compute({problem_, ml_dsa::Deriving{problem_.form().set, private_keys, results},
                 std::bind_front(&MlDsaKeyMaker::explain, this)});
}

PostQuantumKey MlDsaKeyMaker::derive(ByteView private_key) const {
  const PostQuantumType& type = type_of(problem_.form().id);
  if (private_key.size() != type.seed_bytes && private_key.size() != type.expanded_bytes)
    throw explain({.reason = Reason::wrong_length, .detail = private_key.size()}, "private");
  PostQuantumKey key = ml_dsa::derive_key(type.id, private_key);
  if (key.public_key.empty()) throw explain({Reason::bad_private_key}, "private");
  return key;
}

ItemError MlDsaKeyMaker::explain(const Fault& fault, std::string_view field) const {
  if (fault.reason == Reason::bad_private_key)
    return {ErrorCode::out_of_range,
            fmt::format("{}: the parts of this expanded {} key disagree", field, problem_.name())};
  return {ErrorCode::bad_length,
          fmt::format("{}: has {} bytes, but an {} key is a seed of {} or an expanded key of {}", field,
                      size_in(fault), problem_.name(), ml_dsa::kSeedBytes,
                      problem_.form().set.expanded_key_bytes())};
}

}  // namespace gpucrypt
