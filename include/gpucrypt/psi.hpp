// Private set intersection: two parties find the identifiers that they share. Link gpucrypt::gpucrypt.
//
//   gpucrypt::PsiParty party(addresses);
//   send(party.offer());
//   send(party.answer(their_offer));
//   const std::vector<bool> shared = party.match(their_answer);
#pragma once

#include "gpucrypt/columns.hpp"

namespace gpucrypt {
inline namespace v1 {

struct PsiOptions {
  std::string normalize = "text";  ///< As --normalize: text or none.
  std::string device = "auto";
  int threads = 0;  ///< 0 for all cores.
};

/// Offers and answers have the bytes of the command's files, and last as long as their party.
class PsiParty {
 public:
  /// Makes the offer. Machine integers stand for their decimal digits. Throws a BadItem or an Error.
  explicit PsiParty(const Column& identifiers, const PsiOptions& options = {}) {
    gpucrypt_psi* party = nullptr;
    throw_if(gpucrypt_psi_new(&identifiers.chunk(), 1, options.normalize.c_str(), options.device.c_str(),
                              options.threads, &party));
    handle_.reset(party);
    throw_if(gpucrypt_psi_offer(party, &offer_));
  }

  Bytes offer() const { return bytes_in(offer_); }

  template <ByteRange T>
  Bytes answer(const T& their_offer) {
    const Bytes bytes = view_bytes(their_offer);
    gpucrypt_slice made{};
    throw_if(gpucrypt_psi_answer(handle_.get(), bytes.data(), bytes.size(), &made));
    return bytes_in(made);
  }

  /// For each of the identifiers, whether both parties have it.
  template <ByteRange T>
  std::vector<bool> match(const T& their_answer) {
    const Bytes bytes = view_bytes(their_answer);
    gpucrypt_table* made = nullptr;
    throw_if(gpucrypt_psi_match(handle_.get(), bytes.data(), bytes.size(), &made));
    const Table table(made);
    std::vector<bool> shared(table.values().data, table.values().data + table.size());
    return shared;
  }

 private:
  static Bytes bytes_in(gpucrypt_slice file) {
    return {static_cast<const std::uint8_t*>(file.data), file.size};
  }

  std::unique_ptr<gpucrypt_psi, decltype(&gpucrypt_psi_free)> handle_{nullptr, gpucrypt_psi_free};
  gpucrypt_slice offer_{};
};

}  // namespace v1
}  // namespace gpucrypt
