#include "core/formats/hex_watch.hpp"

#include "core/support/log.hpp"
#include "core/text/characters.hpp"

namespace gpucrypt {

HexWatch::~HexWatch() {
  if (records_ < kRecords) judge();
}

void HexWatch::see(const Record& record, const Schema& schema) {
  const std::scoped_lock lock(mutex_);
  for (const Field field : schema.fields) {
    if (!holds_bytes(field) || !record.has_text(field)) continue;
    const std::string_view value = record.text(field);
    all_hex_ &= is_hex(value);
    if (!contains_only(value, "A")) digits_ += value.size();  // Those are zeros in base64.
  }
  if (++records_ == kRecords) judge();
}

void HexWatch::judge() const {
  constexpr std::size_t kTellingDigits = 8;
  if (!all_hex_ || digits_ < kTellingDigits) return;
  logger().warn(
      "the first values look like hex but are read as base64; give --encoding hex or --encoding base64");
}

}  // namespace gpucrypt
