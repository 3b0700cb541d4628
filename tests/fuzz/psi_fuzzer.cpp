// The other party's offer and answer. The input changes sound ones, and their checksums are then mended.
#include "core/families/psi/envelope.hpp"
#include "core/frontends/api/psi_party.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kPsiHeaderBytes = 64;
constexpr std::size_t kPsiTagBytes = 16;

PsiParty party_with(std::string_view letters) {
  const gpucrypt_chunk chunk{.count = letters.size(), .data = letters.data(), .width = 1, .stride = 1};
  return PsiParty({&chunk, 1}, "text", "cpu", 1);
}

/// Each pair of bytes is a place, and what to add there. A place past the end sets the length instead.
std::string changed_by(std::string_view changes, ByteView sound) {
  std::string file(as_text(sound.first(sound.size() - sizeof(Checksum::Value))));
  for (; changes.size() >= 2; changes.remove_prefix(2)) {
    const auto place = static_cast<Byte>(changes[0]);
    if (place < file.size()) {
      file[place] = static_cast<char>(file[place] + changes[1]);
    } else {
      file.resize(static_cast<Byte>(changes[1]));
    }
  }
  return file.append(as_text(Checksum().add(as_bytes(file)).value()));
}

std::vector<std::string_view> tags_in(std::string_view answer) {
  std::vector<std::string_view> tags;
  for (std::size_t at = kPsiHeaderBytes; at + sizeof(Checksum::Value) < answer.size(); at += kPsiTagBytes)
    tags.push_back(answer.substr(at, kPsiTagBytes));
  return tags;
}

}  // namespace

void fuzz(std::string_view input) {
  for (const psi::Contents contents : {psi::Contents::offer, psi::Contents::answer}) {
    try {
      const psi::Envelope file(MemoryFile(input).path(), contents, 1);
      require(file.header().file_bytes() == input.size(), "a file that is taken is as long as it says");
    } catch (const JobError& error) {
      require(*error.what() != '\0', "a refusal has its cause");
    }
  }

  // A party answers only one offer.
  PsiParty ours = party_with("abc");
  PsiParty theirs = party_with("bcde");
  const ByteView their_offer = theirs.offer();
  const ByteView their_answer = theirs.answer(ours.offer());
  const std::size_t half = input.size() / 4 * 2;
  try {
    const std::string_view own =
        as_text(ours.answer(as_bytes(changed_by(input.substr(0, half), their_offer))));
    const std::string answer = changed_by(input.substr(half), their_answer);
    const Call::Done done = ours.match(as_bytes(answer));
    const auto is_shared = [tags = tags_in(own)](std::string_view tag) {
      return std::ranges::count(tags, tag) != 0;
    };
    require(std::ranges::count(ByteView(done.table->values(0).data, 3), 1) ==
                std::ranges::count_if(tags_in(answer), is_shared),
            "a row is shared for each entry that is in both answers");
  } catch (const JobError&) {
    require(input.size() >= 2, "sound files are taken");
  }
}

}  // namespace gpucrypt
