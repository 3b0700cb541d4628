// The functions of gpucrypt.h for set intersection.
#include "core/frontends/api/psi_party.hpp"
#include "core/frontends/exports/boundary.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): a name of the C interface
struct gpucrypt_psi : gpucrypt::PsiParty {
  using PsiParty::PsiParty;
};

namespace gpucrypt {
namespace {

template <class Step>
gpucrypt_error* guarded_psi_step(gpucrypt_slice* file, Step step) noexcept {
  return guarded_work([&] {
    gpucrypt_slice& made = *given(file);
    const ByteView bytes = step();
    made = {bytes.data(), bytes.size()};
  });
}

}  // namespace
}  // namespace gpucrypt

using namespace gpucrypt;

gpucrypt_error* gpucrypt_psi_new(const gpucrypt_chunk* chunks, size_t count, const char* normalize,
                                 const char* device, int threads, gpucrypt_psi** party) {
  return guarded([&] {
    gpucrypt_psi*& made = *given(party);
    made = new gpucrypt_psi({count != 0 ? given(chunks) : chunks, count},
                            normalize != nullptr ? normalize : "text", device != nullptr ? device : "auto",
                            threads);
  });
}

gpucrypt_error* gpucrypt_psi_offer(gpucrypt_psi* party, gpucrypt_slice* offer) {
  return guarded_psi_step(offer, [&] { return given(party)->offer(); });
}

gpucrypt_error* gpucrypt_psi_answer(gpucrypt_psi* party, const void* their_offer, size_t size,
                                    gpucrypt_slice* answer) {
  return guarded_psi_step(answer, [&] { return given(party)->answer(given_bytes(their_offer, size)); });
}

gpucrypt_error* gpucrypt_psi_match(gpucrypt_psi* party, const void* their_answer, size_t size,
                                   gpucrypt_table** table) {
  return guarded_work([&] {
    gpucrypt_table*& made = *given(table);
    made = new gpucrypt_table{given(party)->match(given_bytes(their_answer, size))};
  });
}

void gpucrypt_psi_cancel(gpucrypt_psi* party) { party->cancel(); }
void gpucrypt_psi_free(gpucrypt_psi* party) {
  gpucrypt_error_free(guarded([&] { delete party; }));
}
