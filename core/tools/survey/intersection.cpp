#include "core/tools/survey/intersection.hpp"

#include <numeric>

#include "core/engine/joined_reports.hpp"
#include "core/frontends/api/psi_party.hpp"

namespace gpucrypt::survey {

Report intersect(std::size_t items, std::string_view device, int threads) {
  const std::size_t shared = items / 10;
  std::vector<std::uint64_t> ids(2 * items - shared);
  std::iota(ids.begin(), ids.end(), 1'000'000'000'000);
  const auto party_from = [&](std::size_t first) {
    const gpucrypt_chunk chunk{.count = items,
                               .order = GPUCRYPT_LITTLE_ENDIAN,
                               .data = &ids[first],
                               .width = sizeof(std::uint64_t),
                               .stride = sizeof(std::uint64_t)};
    return PsiParty({&chunk, 1}, "text", device, threads);
  };
  PsiParty one = party_from(0);
  PsiParty other = party_from(items - shared);
  const ByteView offers[] = {one.offer(), other.offer()};
  const ByteView answers[] = {one.answer(offers[1]), other.answer(offers[0])};
  Call::Done found[] = {one.match(answers[1]), other.match(answers[0])};

  for (const std::size_t party : {0, 1}) {
    const ByteView verdicts(found[party].table->values(0).data, items);
    const auto is_shared = [](Byte verdict) { return verdict != 0; };
    if (!std::ranges::all_of(party == 0 ? verdicts.last(shared) : verdicts.first(shared), is_shared) ||
        std::cmp_not_equal(std::ranges::count_if(verdicts, is_shared), shared))
      throw JobError("an intersection is wrong");
  }
  extend_report(found[0].report, found[1].report);
  return found[0].report;
}

}  // namespace gpucrypt::survey
