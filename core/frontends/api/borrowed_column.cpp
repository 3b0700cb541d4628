#include "core/frontends/api/borrowed_column.hpp"

#include <fmt/format.h>

#include "core/frontends/api/gpu_rows.hpp"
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

ByteOrder order_of(gpucrypt_order order) {
  if (order == GPUCRYPT_BIG_ENDIAN) return ByteOrder::big;
  return order == GPUCRYPT_LITTLE_ENDIAN ? ByteOrder::little : ByteOrder::signed_little;
}

bool has_nulls(const gpucrypt_chunk& chunk, std::size_t first, std::size_t count) {
  if (chunk.validity == nullptr) return false;
  for (std::size_t index = first; index < first + count;) {
    if (is_null(chunk, index)) return true;
    const std::size_t bit = chunk.validity_offset + index;
    index += chunk.validity[bit / 8] == 0xFF ? 8 - bit % 8 : 1;
  }
  return false;
}

Column fixed_rows(const gpucrypt_chunk& chunk, std::size_t first) {
  return {.data = const_cast<Byte*>(value_in(chunk, first).data()),
          .stride = chunk.count > 1 ? chunk.stride : 0,
          .width = static_cast<Limb>(chunk.width),
          .usual = Presence::present,
          .order = order_of(chunk.order)};
}

/// Nothing if a value is past the limit. It has `offsets` only if the values differ in width.
template <class Offset>
std::optional<Column> rows_between(const gpucrypt_chunk& chunk, std::size_t first, std::span<Limb> offsets) {
  const std::int64_t start = element<Offset>(chunk.index, first);
  std::uint64_t longest = 0;
  std::uint64_t end = start;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const std::uint64_t next = element<Offset>(chunk.index, first + i);
    longest = std::max(longest, next - end);
    offsets[i] = static_cast<Limb>(next - start);
    end = next;
  }
  if (start < 0 || longest > kMaxRecordBytes || end - start > std::numeric_limits<Limb>::max())
    return std::nullopt;
  return Column{.data = const_cast<Byte*>(static_cast<const Byte*>(chunk.data)) + start,
                .stride = static_cast<std::int64_t>(longest),
                .offsets = end - start == longest * (offsets.size() - 1) ? nullptr : offsets.data(),
                .width = static_cast<Limb>(longest),
                .usual = Presence::present,
                .order = order_of(chunk.order)};
}

/// Values that lie side by side are all UTF-8 if the whole is, and none starts within a character.
bool are_utf8(const Column& texts, std::size_t count) {
  if (texts.offsets == nullptr && texts.stride != texts.width) return false;
  if (!is_utf8(as_text({texts.data, texts[count - 1].data() + texts[count - 1].size()}))) return false;
  for (std::size_t item = 0; item < count; ++item) {
    if (!texts[item].empty() && (texts[item][0] & 0xC0) == 0x80) return false;
  }
  return true;
}

Integer units_of(ByteView value, gpucrypt_order order, const FixedPoint& format) {
  if (order == GPUCRYPT_DECIMAL_TEXT) return format.of_text(as_text(value));
  if (order == GPUCRYPT_FLOATING && value.size() == sizeof(float))
    return format.of_double(element<float>(value.data(), 0));
  if (order == GPUCRYPT_FLOATING && value.size() == sizeof(double))
    return format.of_double(element<double>(value.data(), 0));
  if (order == GPUCRYPT_FLOATING || value.empty())
    throw ItemError(ErrorCode::bad_integer,
                    fmt::format("{}: {} bytes are no number", format.field, value.size()));
  const Number number(value, order_of(order));
  SecretBytes magnitude(value.size());
  number.copy_to(magnitude);
  return format.of_integer((number.is_negative() ? -1 : 1) * from_little_endian(magnitude));
}

bool repeats(const gpucrypt_chunk& chunk) {
  if (chunk.count <= 1) return false;
  if (chunk.layout == GPUCRYPT_FIXED) return chunk.stride == 0 && chunk.width != 0;
  return chunk.layout == GPUCRYPT_DICTIONARY && values_of(chunk).count > 0 &&
         (chunk.width == 0 || values_of(chunk).count == 1);
}

/// Empty if there is none.
std::string_view fault_of(const gpucrypt_chunk& chunk, Type type, gpucrypt_layout last_layout,
                          bool may_repeat = false) {
  if (element<unsigned>(&chunk.layout, 0) > last_layout ||
      element<unsigned>(&chunk.order, 0) > GPUCRYPT_DECIMAL_TEXT) {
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
  if (!may_repeat && repeats(chunk)) return "a chunk has a stride of 0";
  return {};
}

}  // namespace

void BorrowedColumn::add(const gpucrypt_chunk& chunk, std::optional<int> gpu) {
  std::string_view fault = fault_of(chunk, field_.type, GPUCRYPT_DICTIONARY, gpu.has_value());
  if (gpu && (chunk.layout != GPUCRYPT_FIXED || chunk.validity != nullptr))
    fault = "a chunk on a GPU must have the fixed layout, and no nulls";
  if (gpu_ || (gpu && !chunks_.empty())) fault = "a column on a GPU is one chunk";
  if (!fault.empty()) throw JobError(fmt::format("{}: {}", field_.name, fault));
  gpu_ = gpu;
  if (chunk.count == 0) return;
  ends_.push_back(size() + chunk.count);
  chunks_.push_back(chunk);
}

void BorrowedColumn::set_fraction_bits(std::optional<int> bits) {
  if (bits && field_.is_signed) fixed_point_ = {*bits, field_.max_bits, field_.name};
  const auto has_fractions = [](const gpucrypt_chunk& chunk) {
    return values_of(chunk).order >= GPUCRYPT_FLOATING;
  };
  if (!fixed_point_ && std::ranges::any_of(chunks_, has_fractions))
    throw JobError(fmt::format("{}: takes integers; fractions are for Paillier's value, with fraction_bits",
                               field_.name));
}

/// Any bytes will do, or else the operation judges them.
bool BorrowedColumn::is_taken_as_it_is() const {
  return is_encoded(field_.type) || field_.type == Type::object ||
         (field_.type == Type::integer && !fixed_point_);
}

bool BorrowedColumn::repeats_a_value(std::size_t items) const {
  return shared_ ? items > 1 : std::ranges::any_of(chunks_, repeats);
}

std::pair<const gpucrypt_chunk&, std::size_t> BorrowedColumn::find(std::size_t index) const {
  const std::size_t number = std::ranges::upper_bound(ends_, index) - ends_.begin();
  return {chunks_[number], index - (ends_[number] - chunks_[number].count)};
}

std::size_t BorrowedColumn::bytes_at(std::size_t index) const {
  const auto [chunk, in_chunk] = find(index);
  const auto place = place_of(chunk, in_chunk);
  return place ? std::min(value_in(values_of(chunk), *place).size(), kMaxRecordBytes) : 0;
}

std::size_t BorrowedColumn::usual_bytes() const {
  if (shared_) return shared_->size();
  const std::size_t samples = std::min<std::size_t>(size(), 16);
  std::size_t total = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) total += bytes_at(size() / samples * sample);
  return total / std::max<std::size_t>(samples, 1);
}

std::size_t BorrowedColumn::rest_of_chunk(std::size_t first) const {
  return shared_ ? SIZE_MAX : *std::ranges::upper_bound(ends_, first) - first;
}

std::size_t BorrowedColumn::count_within(std::size_t first, std::size_t count, std::size_t bytes) const {
  const auto of_equal = [&](std::size_t size) {
    return std::clamp<std::size_t>(bytes / (size + 1), 1, count);
  };
  if (shared_) return of_equal(shared_->size());
  if (const auto [chunk, start] = find(first); count <= chunk.count - start) {
    if (chunk.layout == GPUCRYPT_FIXED) return of_equal(chunk.width);
    const auto span = [&, &rows = chunk, from = start] {
      return value_in(rows, from + count - 1).end() - value_in(rows, from).begin();
    };
    const bool has_offsets = chunk.layout == GPUCRYPT_OFFSETS32 || chunk.layout == GPUCRYPT_OFFSETS64;
    if (has_offsets && static_cast<std::size_t>(span()) <= bytes) return count;
  }
  std::size_t taken = 0;
  for (std::size_t total = 0; taken < count && total <= bytes; ++taken) total += bytes_at(first + taken);
  return taken;
}

void BorrowedColumn::settle_for(Gpu& gpu) {
  if (!gpu_) {
    for (std::size_t index = 0; index < size(); ++index) longest_ = std::max(longest_, bytes_at(index));
    return;
  }
  if (chunks_.empty()) return;
  gpucrypt_chunk& chunk = chunks_.front();
  if (chunk.width != 0) gpu.await_caller(chunk.data);
  if (chunk.width > kMaxRecordBytes)
    throw JobError(
        fmt::format("{}: longer than the limit of {} MiB", field_.name, kMaxRecordBytes / kMebibyte));
  if (is_taken_as_it_is()) return;
  copy_from_gpu(gpu, fixed_rows(chunk, 0), chunk.count,
                [&](std::size_t /*first*/, std::size_t count, const Column& rows) {
                  for (std::size_t item = 0; item < count; ++item) append(copy_, rows[item]);
                });
  chunk.data = copy_.data();
  chunk.stride = static_cast<std::ptrdiff_t>(chunk.width);
}

void BorrowedColumn::read(Items& items) const {
  items.widen(field_, longest_);
  if (lend(items)) return;
  for (std::size_t item = 0; item < items.size();) {
    if (shared_) {
      set(*shared_, GPUCRYPT_BIG_ENDIAN, item++, items);
      continue;
    }
    const auto [chunk, start] = find(items.first() + item);
    const gpucrypt_chunk values = values_of(chunk);
    for (std::size_t i = start; i < chunk.count && item < items.size(); ++i, ++item) {
      if (const auto place = place_of(chunk, i)) {
        set(value_in(values, *place), values.order, item, items);
      } else {
        // A marker that is null is not true.
        items.build(field_).set(item, {}, field_.type == Type::marker ? Presence::absent : Presence::null);
      }
    }
  }
}

bool BorrowedColumn::lend(Items& items) const {
  std::optional<Column> rows;
  if (shared_) {
    rows = repeating(*shared_);
    if (shared_is_negative_ && any_bits(*shared_) != 0) rows->usual = Presence::negative;
  } else if (const auto [chunk, first] = find(items.first());
             items.size() <= chunk.count - first && !has_nulls(chunk, first, items.size())) {
    if (chunk.layout == GPUCRYPT_FIXED && chunk.width <= kMaxRecordBytes) rows = fixed_rows(chunk, first);
    if (chunk.layout == GPUCRYPT_OFFSETS32)
      rows = rows_between<std::int32_t>(chunk, first, items.room_for_offsets(field_));
    if (chunk.layout == GPUCRYPT_OFFSETS64)
      rows = rows_between<std::int64_t>(chunk, first, items.room_for_offsets(field_));
    if (chunk.data == nullptr) return false;
  }
  if (!rows || rows->width > kMaxRecordBytes) return false;
  const bool is_sound = is_taken_as_it_is() || (field_.type == Type::text && are_utf8(*rows, items.size()));
  if (!is_sound) return false;
  items.lend(field_, *rows, gpu_ && is_taken_as_it_is());
  return true;
}

void BorrowedColumn::set(ByteView value, gpucrypt_order order, std::size_t item, Items& items) const {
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
      return items.build(field_).set(item, is_taken_as_it_is() ? value : checked(value));
    if (fixed_point_) {
      const Integer units = (shared_is_negative_ ? -1 : 1) * units_of(value, order, *fixed_point_);
      return to_little_endian(abs(units),
                              items.build(field_).add(item, round_up(byte_length(units) + 1, 8),
                                                      units < 0 ? Presence::negative : Presence::present));
    }
    const Number number(value, order_of(order));
    number.copy_to(items.build(field_).add(item, value.size(),
                                           number.is_negative() ? Presence::negative : Presence::present));
  } catch (const ItemError& error) {
    items.set_unreadable(field_, item, error);
  }
}

ByteView BorrowedColumn::checked(ByteView value) const {
  const auto require = [&](bool holds, ErrorCode code, std::string_view fault) {
    if (!holds) throw ItemError(code, fmt::format("{}: {}", field_.name, fault));
    return value;
  };
  switch (field_.type) {
    case Type::text: return require(is_utf8(as_text(value)), ErrorCode::bad_encoding, "not UTF-8");
    case Type::path:
      return require(!contains(as_text(value), {"\0", 1}), ErrorCode::bad_record, "a path cannot hold a NUL");
    default: return require(value.size() == 1, ErrorCode::bad_length, "must be one byte");
  }
}

}  // namespace gpucrypt
