// Reads the JSON records that have the outline of an earlier one, and so need no parser.
#pragma once

#include "core/frontends/formats/sources/field_reader.hpp"
#include "core/frontends/formats/syntax/origin.hpp"
#include "core/plumbing/text/json_outline.hpp"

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
  /// numbers, with no escapes, has a shape.
  void learn(std::string_view record, std::span<const JsonMember> members, std::span<const Use> uses);

  /// Reads a record of this shape. If it has another, or any value needs a closer look, returns false, and
  /// may have set some of the fields.
  bool read(std::string_view record, FieldReader& fields, std::vector<Kept>& kept) const;

 private:
  JsonOutline outline_;
  std::vector<Use> uses_;
  Arena names_;
};

}  // namespace gpucrypt
