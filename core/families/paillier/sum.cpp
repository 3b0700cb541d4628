#include "core/families/paillier/sum.hpp"

#include "core/command/key_options.hpp"

namespace gpucrypt {

PaillierSum::PaillierSum(const Key& key, bool refreshes)
    : numbers_(key.paillier_public(), false), refresher_(key), refreshes_(refreshes) {
  for (int terms = 2; terms <= static_cast<int>(kMostTerms); terms *= 2)
    problems_.emplace_back(key.paillier_public(), terms);
}

// The ciphertext 1 stands for zero. It fills up a run, and is the sum of an empty one.
void PaillierSum::pack(const Item& item, Packer& packer) const {
  static constexpr Byte kOne[sizeof(Limb)] = {1};
  if (item.has(kTotal)) return refresher_.pack(numbers_, item.bytes(kTotal), packer);
  const ByteView terms = item.bytes(kTerms);
  const std::size_t count = terms.size() / term_bytes();
  if (count < 2) return packer.add_note(count == 0 ? ByteView(kOne) : terms);
  const ByteSpan input = packer.add_item(problems_[std::bit_width(count - 1) - 1]);
  copy_to(terms, input.data());
  for (std::size_t start = terms.size(); start < input.size(); start += term_bytes()) input[start] = 1;
}

void PaillierSum::finish(const Outcome& outcome, Answers& answers) const {
  numbers_.answer_combination(outcome.problem != nullptr ? ByteView(outcome.output) : outcome.note, answers);
}

BatchCommand paillier_sum_command() {
  return {.name = "paillier",
          .summary = "Add the values of all Paillier ciphertexts, or of those in each group",
          .details =
              "The result has one ciphertext, or one for each group from 0 to the highest that is named.\n"
              "Each gets fresh randomness.",
          .schema = {{PaillierSum::kCiphertexts, PaillierSum::kGroups}},
          .results = {PaillierSum::kResult},
          .options = joined({key_options(), {intermediate_option()}}),
          .make_operation = [](const Arguments& arguments) {
            const KeyRing ring = arguments.keys().for_purpose(KeyPurpose::paillier_encrypt);
            if (ring.keys().size() > 1) throw JobError("--key: a sum takes one key, not several");
            return std::make_unique<PaillierSum>(ring.keys().front(), Refresher::is_wanted(arguments));
          }};
}

}  // namespace gpucrypt
