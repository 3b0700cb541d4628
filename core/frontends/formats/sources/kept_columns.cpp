#include "core/frontends/formats/sources/kept_columns.hpp"

#include <algorithm>
#include <set>

#include "core/plumbing/support/limits.hpp"

namespace gpucrypt {
namespace {

/// The names in the first record.
std::vector<std::string> first_members(RecordReader& input) {
  if (input.reading().options.shard)
    throw JobError("each shard would take its columns from its own first record; name them with --keep A,B");
  const TextBlock* const block = input.peek();
  if (block == nullptr) return {};
  std::vector<std::string> names;
  if (const TextBlock::Extent first = block->extents.front(); first.size <= kMaxRecordBytes) {
    JsonMembers json;
    json.parse_copy(as_text(block->text).substr(first.start, first.size));
    for (const JsonMember& member : json.members()) names.emplace_back(member.name);
  }
  return names;
}

}  // namespace

std::vector<KeptColumn> kept_columns(RecordReader& input) {
  const Reading& reading = input.reading();
  const Naming& naming = reading.options.naming;
  std::vector<KeptColumn> columns;
  std::set<std::string> seen;
  const auto add = [&](std::string_view name) {
    if (seen.insert(folded_name(name)).second) columns.push_back({std::string(name), {}});
  };
  if (const std::optional<TableHeader>& header = reading.header) {
    for (std::size_t i = 0; i < header->names.size(); ++i) {
      if (naming.keeps(header->names[i])) columns.push_back({header->names[i], header->cells[i]});
    }
  } else if (reading.framing.is_list() && reading.schema.listed != nullptr) {
    add(naming.column_of(reading.schema.listed->file.name));
  } else if (reading.framing.is_json()) {
    add(naming.column_of(Naming::kId));
    if (naming.keeps_all()) std::ranges::for_each(first_members(input), add);
    std::ranges::for_each(naming.kept(), add);
  }
  return columns;
}

}  // namespace gpucrypt
