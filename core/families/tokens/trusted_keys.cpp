#include "core/families/tokens/trusted_keys.hpp"

#include <fmt/format.h>

#include <set>

#include "core/plumbing/support/log.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// Empty if the key can verify tokens.
std::string why_passed_over(const Key& key) {
  if (find_jose_algorithm(key, "") == nullptr)
    return fmt::format("no token is signed with such a key ({})", key.type());
  if (const std::string objection = objection_to(key, KeyPurpose::verify); !objection.empty())
    return "its " + objection;
  if (find_jose_algorithm(key, key.jwk_algorithm) != nullptr) return {};
  return fmt::format(R"(its "alg" is "{:.80}", which does not sign with {})", printable(key.jwk_algorithm),
                     key.type());
}

}  // namespace

TrustedKeys::TrustedKeys(const Arguments& arguments, std::vector<std::string_view> allowed)
    : allowed_(std::move(allowed)) {
  const KeyRing keys = arguments.keys();
  std::string last_fault;
  for (const Key& key : keys.keys()) {
    if (const std::string fault = why_passed_over(key); !fault.empty()) {
      last_fault = fmt::format("{}: the key '{:.80}' cannot verify: {}", printable(key.source),
                               printable(key.name), fault);
      logger().debug("{}", last_fault);
      continue;
    }
    const std::string fingerprint = key.fingerprint();
    for (const JoseAlgorithm& algorithm : kJoseAlgorithms) {
      if (!algorithm.fits(key) || (!key.jwk_algorithm.empty() && key.jwk_algorithm != algorithm.name))
        continue;
      uses_.push_back({keys_.size(), fingerprint, algorithm});
      if (is_too_weak(key, arguments)) continue;
      uses_.back().verifier =
          make_verifier(key, {.hash = algorithm.hash, .pss = algorithm.pss, .format = EcdsaFormat::raw});
    }
    keys_.push_back(key);
  }
  if (keys_.empty()) throw JobError(last_fault);
  if (problems().empty()) refuse_weak_key(keys_.front(), arguments);
  index_uses();
}

// A token without a `kid` may mean any key. A key without one has the name of its file, which is what
// jwt-sign writes when it has several; if it is the only key, any `kid` means it.
void TrustedKeys::index_uses() {
  const bool has_one_key =
      std::ranges::count(uses_, uses_.front().fingerprint, &Use::fingerprint) == std::ssize(uses_);
  for (std::size_t use = 0; use < uses_.size(); ++use) {
    const Key& key = keys_[uses_[use].key];
    for (const std::string& id : std::set<std::string>{"", key.jwk_id, key.name}) by_id_[id].push_back(use);
    for (const std::string& thumbprint : key.thumbprints) {
      if (!thumbprint.empty()) by_thumbprint_[thumbprint].push_back(use);
    }
    if (has_one_key && key.jwk_id.empty()) for_any_id_.push_back(use);
  }
}

TrustedKeys::Found TrustedKeys::find(const Index& index, std::string_view name) {
  const auto found = index.find(name);
  return found != index.end() ? Found(found->second) : Found();
}

TrustedKeys::Choice TrustedKeys::choose(const HeaderFacts& header) const {
  if (!header.fault.empty()) return {.refusal = ErrorCode::malformed, .flaw = {"its header", header.fault}};
  if (std::ranges::count(allowed_, header.algorithm) == 0) return {ErrorCode::algorithm};
  const Choice by_id = choose_among(header.algorithm, {for_any_id_, find(by_id_, header.key_id)});
  if (by_id.refusal != ErrorCode::unknown_key) return by_id;
  return choose_among(header.algorithm, {find(by_thumbprint_, header.thumbprints[0]),
                                         find(by_thumbprint_, header.thumbprints[1])});
}

TrustedKeys::Choice TrustedKeys::choose_among(std::string_view algorithm,
                                              std::initializer_list<Found> named) const {
  Choice failure{ErrorCode::unknown_key};
  std::optional<std::size_t> fitting;
  for (const Found uses : named) {
    for (const std::size_t use : uses) {
      failure.refusal = ErrorCode::algorithm;
      if (uses_[use].algorithm.name != algorithm) continue;
      if (!uses_[use].verifier) {
        failure.flaw = {"its key", "has under 2048 bits; to trust it, give --allow-weak-keys"};
        continue;
      }
      if (fitting && uses_[*fitting].fingerprint != uses_[use].fingerprint) return {ErrorCode::unknown_key};
      fitting = use;
    }
  }
  return fitting ? Choice{.use = *fitting} : failure;
}

std::vector<const Problem*> TrustedKeys::problems() const {
  std::vector<const Problem*> all;
  for (const Use& use : uses_) {
    if (use.verifier) all.push_back(&use.verifier->typical_problem());
  }
  return all;
}

std::string TrustedKeys::identity() const {
  std::string identity;
  for (const Key& key : keys_)
    identity += fmt::format("{}={} {} {};", key.name, key.fingerprint(), key.jwk_id, key.jwk_algorithm);
  return identity;
}

}  // namespace gpucrypt
