// A program writes all its JSON records alike. Once one has been checked in full, the next needs only to be
// compared with it: the same text between the values, and values of the same kinds.
#pragma once

#include "core/frontends/formats/sources/field_reader.hpp"
#include "core/frontends/formats/syntax/origin.hpp"

namespace gpucrypt {

class JsonShape {
 public:
  /// What becomes of a member.
  struct Use {
    const Field* field = nullptr;
    const Setting* setting = nullptr;
    std::optional<std::string_view> kept_as;
  };

  /// Learns from a sound record, with a use for each of its members. Only an object of strings and whole
  /// numbers has a shape.
  void learn(std::string_view record, std::span<const JsonMember> members, std::span<const Use> uses);

  /// Reads a record of this shape. If it has another, or any value needs a closer look, returns false, and
  /// may have set some of the fields.
  bool read(std::string_view record, FieldReader& fields, std::vector<Kept>& kept) const;

 private:
  struct Step {
    std::string_view before;  ///< From the end of the last value up to this one, with any quotes of either.
    bool is_string;
    Use use;
  };

  std::vector<Step> steps_;
  std::string_view after_;
  Arena text_;
};

}  // namespace gpucrypt
