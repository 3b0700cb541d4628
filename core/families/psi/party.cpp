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
        "is from another exchange than the offer that we answered; give the answer of that offer's sender");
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
    std::vector<TagBuckets::Entry> found;
    std::ranges::set_intersection(ours[bucket], theirs[bucket], std::back_inserter(found), std::less{});
    for (const TagBuckets::Entry& entry : found) shared.add(entry.index + 1);
    total += found.size();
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

Report Party::write_answer(const Envelope& their_offer, ByteView earlier, Sink sink,
                           const Workshop& workshop) const {
  const Header answer = answer_to(their_offer);
  const Blinding blinding{ecmul_command(), with_secret(*this, "curve", "ristretto255"), ristretto::kBytes,
                          [&](std::size_t first, ByteSpan room) {
                            return their_offer.entries().subspan(first * ristretto::kBytes, room.size());
                          }};
  // An offer's name and checksum are its sender's to choose, so it is known only by the answer that it gets.
  const Sink repeating = [&, rest = as_text(earlier)](ByteView bytes) mutable {
    if (!rest.starts_with(as_text(bytes))) {
      their_offer.refuse(
          "is not the offer that we have answered, and a secret answers only one; for another exchange, both "
          "parties make new offers");
    }
    rest.remove_prefix(bytes.size());
    sink(bytes);
  };
  try {
    return blinding.run(answer, earlier.empty() ? sink : repeating, workshop);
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
