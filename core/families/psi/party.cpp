#include "core/families/psi/party.hpp"

#include <fmt/format.h>

#include "core/families/hash_to_curve/commands.hpp"
#include "core/families/points/commands.hpp"
#include "core/families/psi/tag_buckets.hpp"
#include "core/parameters/curves/ristretto.hpp"
#include "core/parameters/keys/new_key.hpp"
#include "core/plumbing/support/openssl.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/integer_text.hpp"

namespace gpucrypt::psi {
namespace {

Arguments with_secret(const Party& party, std::string_view option, std::string value) {
  Arguments arguments;
  arguments.add(option, std::move(value));
  arguments.set_bytes("scalar", party.secret);
  return arguments;
}

void require_same_exchange(const Header& offer, const Envelope& own_answer, const Envelope& their_answer) {
  const Header& theirs = their_answer.header();
  if (own_answer.header().sender != offer.sender) own_answer.refuse("is another party's");
  if (theirs.sender == offer.sender) their_answer.refuse("is our own answer; give the other party's");
  if (theirs.answered != offer.sender)
    their_answer.refuse("is from another exchange, and does not answer our offer; send them our offer");
  if (theirs.sender != own_answer.header().answered) {
    their_answer.refuse(
        "is from another exchange than the offer that we answered; answer the offer that goes with it");
  }
  if (theirs.count != offer.count)
    their_answer.refuse(fmt::format("has {} entries, but our offer had {}", theirs.count, offer.count));
}

/// A bit for each place, which any number of threads may set.
class PlaceSet {
 public:
  explicit PlaceSet(std::size_t last) : words_(last / kLimbBits + 1) {}

  void add(Place place) { words_[place / kLimbBits].fetch_or(Limb{1} << place % kLimbBits); }
  Byte has(Place place) const {
    return words_.at(place / kLimbBits).load(std::memory_order_relaxed) >> place % kLimbBits & 1;
  }

 private:
  std::vector<std::atomic<Limb>> words_;
};

/// As std::set_intersection, but without the branch on which list goes on, which no core could predict.
std::size_t merge(std::span<const TagBuckets::Entry> ours, std::span<const TagBuckets::Entry> theirs,
                  PlaceSet& shared) {
  std::vector<Place> found(ours.size());
  std::size_t count = 0;
  for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
    const bool ours_goes_on = !(theirs[j] < ours[i]);
    const bool theirs_goes_on = !(ours[i] < theirs[j]);
    found[count] = ours[i].index + 1;
    count += static_cast<int>(ours_goes_on) & static_cast<int>(theirs_goes_on);
    i += static_cast<int>(ours_goes_on);
    j += static_cast<int>(theirs_goes_on);
  }
  for (const Place place : std::span(found).first(count)) shared.add(place);
  return count;
}

/// Their answer is in the order of our offer. Returns how many it adds to `shared`.
std::size_t join_answers(const Envelope& own_answer, const Envelope& their_answer, PlaceSet& shared,
                         int threads) {
  const int bits = TagBuckets::bits_for(std::max(own_answer.header().count, their_answer.header().count));
  TagBuckets ours(their_answer.entries(), bits, threads);
  TagBuckets theirs(own_answer.entries(), bits, threads);
  std::atomic<std::size_t> total = 0;
  parallel_for(ours.size(), threads, [&](std::size_t bucket) {
    if (ours.sort(bucket) != ours[bucket].size() || theirs.sort(bucket) != theirs[bucket].size())
      their_answer.refuse("or their offer has an entry twice, so they have not followed the protocol");
    total += merge(ours[bucket], theirs[bucket], shared);
  });
  return total;
}

}  // namespace

Party Party::make(Normalization normalization, std::size_t size) {
  Party party{{Contents::offer, normalization, size}, SecretBytes(ristretto::kBytes)};
  openssl::fill_random(party.offer.sender);
  to_octets(parse_integer(trim(as_text(new_ristretto255_scalar())), 8 * ristretto::kBytes, "secret"),
            party.secret);
  return party;
}

Report Party::write_offer(const ShuffledList& list, Sink sink, const Workshop& workshop) const {
  const Blinding blinding{hash_to_curve_command(), with_secret(*this, "suite", "ristretto255-sha512"),
                          sizeof(Fingerprint), [&](std::size_t first, ByteSpan room) {
                            list.read(first, room);
                            return ByteView(room);
                          }};
  return blinding.run(offer, std::move(sink), workshop);
}

Header Party::answer_to(const Envelope& their_offer) const {
  const Header& theirs = their_offer.header();
  if (theirs.sender == offer.sender) their_offer.refuse("is our own offer; give the other party's");
  if (theirs.normalization != offer.normalization) {
    their_offer.refuse(fmt::format(
        "was normalized as '{}', but ours as '{}'; one party must make a new offer like the other's",
        kNormalizations[static_cast<std::size_t>(theirs.normalization)],
        kNormalizations[static_cast<std::size_t>(offer.normalization)]));
  }
  return {Contents::answer, offer.normalization, theirs.count, offer.sender, theirs.sender};
}

Report Party::write_answer(const Envelope& their_offer, Sink sink, const Workshop& workshop) const {
  const Header answer = answer_to(their_offer);
  const Blinding blinding{ecmul_command(), with_secret(*this, "curve", "ristretto255"), ristretto::kBytes,
                          [&](std::size_t first, ByteSpan room) {
                            return their_offer.entries().subspan(first * ristretto::kBytes, room.size());
                          }};
  try {
    return blinding.run(answer, std::move(sink), workshop);
  } catch (const StoppedByItem& stop) {
    their_offer.refuse(fmt::format(
        "has no blinded identifier as entry {}, so they have not followed the protocol", stop.index + 1));
  }
}

std::size_t Party::match(const Envelope& own_answer, const Envelope& their_answer,
                         std::span<const Place> places, ByteSpan verdicts, int threads) const {
  require_same_exchange(offer, own_answer, their_answer);
  PlaceSet shared(offer.count);
  const std::size_t count = join_answers(own_answer, their_answer, shared, threads);

  constexpr std::size_t kPartRows = 1 << 21;
  parallel_for(divide_up(places.size(), kPartRows), threads, [&](std::size_t part) {
    const std::size_t end = std::min(places.size(), (part + 1) * kPartRows);
    for (std::size_t row = part * kPartRows; row < end; ++row) verdicts[row] = shared.has(places[row]);
  });
  return count;
}

}  // namespace gpucrypt::psi
