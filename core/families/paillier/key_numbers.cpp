#include "core/families/paillier/key_numbers.hpp"

#include <fmt/format.h>

#include "core/families/integers/limbs.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {

ItemError shares_a_factor(std::string_view field) {
  return {ErrorCode::out_of_range, fmt::format("{}: shares a factor with the key's n", field)};
}

KeyNumbers::KeyNumbers(const PaillierPublicKey& key, bool is_signed)
    : key_(key),
      is_signed_(is_signed),
      ciphertext_bytes_(byte_length(key.n_squared())),
      n_(limbs_of(key.n)),
      n_squared_(limbs_of(key.n_squared())),
      magnitude_bound_(is_signed ? limbs_of(key.n / 3) : n_) {}

PaillierNumbers KeyNumbers::in(Block& block) const {
  const auto put = [&](LimbView limbs) { return block.put(bytes_of(limbs)); };
  return {put(n_), put(n_squared_), put(magnitude_bound_), is_signed_, bit_length(key_.n), ciphertext_bytes_};
}

Explainer KeyNumbers::explainer() const {
  return [is_signed = is_signed_](const Fault& fault, std::string_view field) -> ItemError {
    const auto outside = [&](std::string_view range) {
      return ItemError(ErrorCode::out_of_range, fmt::format("{}: must be from {}", field, range));
    };
    if (fault.slot == Fault::kResult) {
      return {ErrorCode::out_of_range,
              "ciphertext: its value is outside -(n/3 - 1) to n/3 - 1; "
              "a sum or product has overflowed, or this is another key's; for values from 0 to n - 1 "
              "give --unsigned"};
    }
    switch (fault.reason) {
      case Reason::not_invertible: return shares_a_factor(field);
      case Reason::wrong_form:
        return {ErrorCode::bad_integer, fmt::format("{}: negative numbers do not go with --unsigned", field)};
      case Reason::too_small:
        return outside("n to n^2 - 1; encrypt a plain value first, and check that none was cut short");
      default:
        if (fault.detail == as_ciphertext) return outside("n to n^2 - 1; it may be another key's");
        return outside(is_signed ? "-(n/3 - 1) to n/3 - 1; --unsigned takes 0 to n - 1" : "0 to n - 1");
    }
  };
}

Option intermediate_option() {
  return {.name = "intermediate",
          .kind = Option::Kind::flag,
          .help = "Give sums and products no fresh randomness; much faster, for results that stay with you"};
}

Route Refresher::route(const PaillierNumbers& numbers, const Column& combinations,
                       const Column& ciphertexts) const {
  return {problem_, PaillierRefreshing{numbers, draw_entropy(), combinations, ciphertexts}, {}};
}

}  // namespace gpucrypt
