#include "core/frontends/api/borrowed_column.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

template <class T>
T element(const void* array, std::size_t index) {
  T value;
  std::memcpy(&value, static_cast<const Byte*>(array) + index * sizeof value, sizeof value);
  return value;
}

/// Offsets that run backwards give a size past any limit.
template <class Offset>
ByteView between_offsets(const gpucrypt_chunk& chunk, std::size_t index) {
  const std::int64_t start = element<Offset>(chunk.index, index);
  const std::int64_t end = element<Offset>(chunk.index, index + 1);
  return {static_cast<const Byte*>(chunk.data) + start,
          start < 0 || end < start ? kMaxRecordBytes + 1 : static_cast<std::size_t>(end - start)};
}

/// A view is its length, and then up to twelve bytes in place, or else four of them, a buffer and an offset.
ByteView in_arrow_view(const gpucrypt_chunk& chunk, std::size_t index) {
  constexpr std::uint32_t kMostInPlace = 12;
  const Byte* const view = static_cast<const Byte*>(chunk.index) + 16 * index;
  const auto size = element<std::uint32_t>(view, 0);
  if (size <= kMostInPlace) return {view + 4, size};
  return {element<const Byte*>(chunk.data, element<std::uint32_t>(view, 2)) + element<std::uint32_t>(view, 3),
          size};
}

ByteView value_in(const gpucrypt_chunk& chunk, std::size_t index) {
  switch (chunk.layout) {
    case GPUCRYPT_OFFSETS32: return between_offsets<std::int32_t>(chunk, index);
    case GPUCRYPT_OFFSETS64: return between_offsets<std::int64_t>(chunk, index);
    case GPUCRYPT_ARROW_VIEWS: return in_arrow_view(chunk, index);
    case GPUCRYPT_SLICES: {
      const auto slice = element<gpucrypt_slice>(chunk.index, index);
      return {static_cast<const Byte*>(slice.data), slice.size};
    }
    case GPUCRYPT_FIXED:
    case GPUCRYPT_DICTIONARY: break;
  }
  return {static_cast<const Byte*>(chunk.data) + static_cast<std::ptrdiff_t>(index) * chunk.stride,
          chunk.width};
}

bool is_null(const gpucrypt_chunk& chunk, std::size_t index) {
  const std::size_t bit = chunk.validity_offset + index;
  return chunk.validity != nullptr && (chunk.validity[bit / 8] >> bit % 8 & 1) == 0;
}

/// The chunk that has the values themselves.
const gpucrypt_chunk& values_of(const gpucrypt_chunk& chunk) {
  return chunk.layout == GPUCRYPT_DICTIONARY ? *static_cast<const gpucrypt_chunk*>(chunk.data) : chunk;
}

/// Where value `index` lies in `values_of(chunk)`, unless it is null.
std::optional<std::size_t> place_of(const gpucrypt_chunk& chunk, std::size_t index) {
  if (is_null(chunk, index)) return std::nullopt;
  if (chunk.layout != GPUCRYPT_DICTIONARY) return index;
  std::size_t place = 0;
  std::copy_n(static_cast<const Byte*>(chunk.index) + index * chunk.width, chunk.width,
              reinterpret_cast<Byte*>(&place));
  if (place >= values_of(chunk).count || is_null(values_of(chunk), place)) return std::nullopt;
  return place;
}

/// Of a negative number in two's complement, little-endian.
ByteView magnitude_of(ByteView negative, Arena& arena) {
  const ByteSpan magnitude(arena.take(negative.size()), negative.size());
  unsigned sum = 1;
  for (std::size_t i = 0; i < negative.size(); ++i, sum >>= 8) {
    sum += negative[i] ^ 0xFFU;
    magnitude[i] = static_cast<Byte>(sum);
  }
  return magnitude;
}

/// Empty if there is none.
std::string_view fault_of(const gpucrypt_chunk& chunk, Type type, gpucrypt_layout last_layout) {
  if (element<unsigned>(&chunk.layout, 0) > last_layout ||
      element<unsigned>(&chunk.order, 0) > GPUCRYPT_SIGNED_LITTLE_ENDIAN) {
    return "a chunk has an unknown layout or order";
  }
  if (chunk.order != GPUCRYPT_BIG_ENDIAN && type != Type::integer) return "takes no integers";
  if (chunk.count == 0) return {};
  if (chunk.layout == GPUCRYPT_DICTIONARY) {
    if (chunk.data == nullptr || (chunk.index == nullptr && chunk.width != 0)) return "a chunk has no values";
    if (chunk.width > sizeof(std::size_t)) return "a dictionary's indices are too wide";
    return fault_of(values_of(chunk), type, GPUCRYPT_ARROW_VIEWS);
  }
  if (chunk.layout == GPUCRYPT_FIXED ? chunk.data == nullptr && chunk.width != 0 : chunk.index == nullptr)
    return "a chunk has no values";
  // That is more likely a member left at zero than one value for all.
  if (chunk.layout == GPUCRYPT_FIXED && chunk.stride == 0 && chunk.width != 0 && chunk.count > 1)
    return "a chunk has a stride of 0";
  return {};
}

}  // namespace

void BorrowedColumn::add(const gpucrypt_chunk& chunk) {
  const std::string_view fault = fault_of(chunk, field_.type, GPUCRYPT_DICTIONARY);
  if (!fault.empty()) throw JobError(fmt::format("{}: {}", field_.name, fault));
  if (chunk.count == 0) return;
  ends_.push_back(size() + chunk.count);
  chunks_.push_back(chunk);
}

bool BorrowedColumn::repeats_a_value(std::size_t items) const {
  const auto repeats = [](const gpucrypt_chunk& chunk) {
    return chunk.layout == GPUCRYPT_DICTIONARY && chunk.count > 1 && values_of(chunk).count > 0 &&
           (chunk.width == 0 || values_of(chunk).count == 1);
  };
  return shared_ ? items > 1 : std::ranges::any_of(chunks_, repeats);
}

std::size_t BorrowedColumn::usual_bytes() const {
  if (shared_) return shared_->size();
  const std::size_t samples = std::min<std::size_t>(size(), 16);
  std::size_t total = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::size_t index = size() / samples * sample;
    const std::size_t number = std::ranges::upper_bound(ends_, index) - ends_.begin();
    const gpucrypt_chunk& chunk = chunks_[number];
    if (const auto place = place_of(chunk, index - (ends_[number] - chunk.count)))
      total += std::min(value_in(values_of(chunk), *place).size(), kMaxRecordBytes) / samples;
  }
  return total;
}

void BorrowedColumn::read(std::size_t first, std::size_t count, Items& items, JsonMembers& json) const {
  if (shared_) {
    for (std::size_t index = 0; index < count; ++index) {
      set(*shared_, GPUCRYPT_BIG_ENDIAN, index, items, json);
      if (shared_is_negative_) items.mark_negative(index);
    }
    return;
  }
  std::size_t number = std::ranges::upper_bound(ends_, first) - ends_.begin();
  for (std::size_t index = 0; index < count; ++number) {
    const gpucrypt_chunk chunk = chunks_[number];
    const gpucrypt_chunk values = values_of(chunk);
    for (std::size_t i = first + index - (ends_[number] - chunk.count); i < chunk.count && index < count;
         ++i, ++index) {
      if (chunk.layout == GPUCRYPT_FIXED && i + kStripItems < chunk.count)
        __builtin_prefetch(value_in(chunk, i + kStripItems).data());
      if (const auto place = place_of(chunk, i)) {
        set(value_in(values, *place), values.order, index, items, json);
      } else {
        items.set_null(field_, index);
      }
    }
  }
}

void BorrowedColumn::set(ByteView value, gpucrypt_order order, std::size_t index, Items& items,
                         JsonMembers& json) const {
  try {
    if (value.size() > kMaxRecordBytes) {
      throw ItemError(ErrorCode::limit_exceeded, fmt::format("{}: longer than the limit of {} MiB",
                                                             field_.name, kMaxRecordBytes / kMebibyte));
    }
    if (value.data() == nullptr && !value.empty()) {
      throw ItemError(ErrorCode::bad_encoding,
                      fmt::format("{}: text that has no UTF-8, such as a lone surrogate", field_.name));
    }
    if (field_.type != Type::integer)
      return items.set(field_, index, is_encoded(field_.type) ? value : checked(value, json));
    if (value.empty())
      throw ItemError(ErrorCode::bad_integer,
                      fmt::format("{}: empty, where an integer is needed", field_.name));
    if (order == GPUCRYPT_SIGNED_LITTLE_ENDIAN && value.back() >= 0x80) {
      if (!field_.is_signed) {
        throw ItemError(ErrorCode::bad_integer,
                        fmt::format("{}: negative numbers are not allowed", field_.name));
      }
      items.mark_negative(index);
      value = magnitude_of(value, items.arena());
    }
    items.set_integer(field_, index, value,
                      order == GPUCRYPT_BIG_ENDIAN ? std::endian::big : std::endian::little);
  } catch (const ItemError& error) {
    items.set_unreadable(field_, index, error);
  }
}

ByteView BorrowedColumn::checked(ByteView value, JsonMembers& json) const {
  const auto require = [&](bool holds, ErrorCode code, std::string_view fault) {
    if (!holds) throw ItemError(code, fmt::format("{}: {}", field_.name, fault));
    return value;
  };
  switch (field_.type) {
    case Type::text: return require(is_utf8(as_text(value)), ErrorCode::bad_encoding, "not UTF-8");
    case Type::path:
      return require(!contains(as_text(value), {"\0", 1}), ErrorCode::bad_record, "a path cannot hold a NUL");
    case Type::object: return as_bytes(json.require_object(as_text(value), field_.name));
    default: return require(value.size() == 1, ErrorCode::bad_length, "must be one byte");
  }
}

}  // namespace gpucrypt
