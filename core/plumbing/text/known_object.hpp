// Finds the members of a JSON object that has the outline of an earlier one.
#pragma once

#include "core/plumbing/text/escaping.hpp"
#include "core/plumbing/text/json_members.hpp"
#include "core/plumbing/text/json_outline.hpp"

namespace gpucrypt {

class KnownObject {
 public:
  /// Needs a valid object with no backslash. Learning costs more than parsing, so of the texts that did not
  /// match only some are taken.
  void offer(std::string_view text, std::span<const JsonMember> members) {
    constexpr unsigned kOneIn = 16;
    if (offers_++ % kOneIn != 0) return;
    outline_.learn(text);
    const auto mark = [&](const char* place) { return outline_.mark(place - text.data()); };
    members_.clear();
    for (const auto& [name, written] : members)
      members_.push_back({mark(name.data()), name.size(), mark(written.begin()), mark(written.end())});
  }

  bool match(std::string_view text, std::vector<JsonMember>& members) {
    pieces_.assign(1, text.data());
    const auto take = [&](std::size_t /*index*/, std::string_view value, bool is_string) {
      pieces_.push_back(value.end());
      return !is_string || is_plain(value);
    };
    if (!outline_.match(text, take)) return false;
    const auto at = [&](const JsonOutline::Mark& mark) { return pieces_[mark.piece] + mark.offset; };
    for (const Member& known : members_)
      members.push_back({{at(known.name), known.name_size}, {at(known.start), at(known.end)}});
    return true;
  }

 private:
  struct Member {
    JsonOutline::Mark name;
    std::size_t name_size;
    JsonOutline::Mark start;
    JsonOutline::Mark end;
  };

  JsonOutline outline_;
  std::vector<Member> members_;
  std::vector<const char*> pieces_;  ///< Where each piece of the outline starts in the text in hand.
  unsigned offers_ = 0;
};

}  // namespace gpucrypt
