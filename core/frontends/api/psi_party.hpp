// A party to a set intersection, whose list is the library's caller's column.
#pragma once

#include "core/families/psi/party.hpp"
#include "core/frontends/api/call.hpp"

namespace gpucrypt {

/// Its functions are those of gpucrypt.h, and throw a JobError or a GpuError.
class PsiParty {
 public:
  /// No threads means all cores.
  PsiParty(std::span<const gpucrypt_chunk> chunks, std::string_view normalize, std::string_view device,
           int threads);

  ByteView offer();
  ByteView answer(ByteView their_offer);
  Call::Done match(ByteView their_answer);

  void cancel();

 private:
  class Step;

  void read_column(const psi::Workshop& workshop, psi::ShuffledList& list) const;
  std::span<psi::Place> places() const { return {reinterpret_cast<psi::Place*>(places_->data()), rows_}; }

  std::vector<BorrowedColumn> chunks_;  ///< Each has text or integers.
  std::size_t rows_ = 0;
  psi::Normalization normalization_;
  ScheduleOptions schedule_;

  std::mutex stepping_;
  std::mutex stopping_;
  std::stop_source stop_;  ///< Of the latest step.

  std::optional<psi::Party> party_;
  std::unique_ptr<Pages> places_;
  std::unique_ptr<Pages> offer_;
  std::unique_ptr<Pages> answer_;
  Report report_{};  ///< Of all steps so far.
};

}  // namespace gpucrypt
