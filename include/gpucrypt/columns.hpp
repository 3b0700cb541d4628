// What the functions of commands.hpp take and give: keys, columns, named arguments and tables.
// These are thin owners of the C interface's handles.
#pragma once

#include <concepts>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>
#include <ranges>
#include <string_view>
#include <variant>
#include <vector>

#include "gpucrypt/gpucrypt.h"
#include "gpucrypt/gpucrypt.hpp"

namespace gpucrypt {
inline namespace v1 {

using Bytes = std::span<const std::uint8_t>;

/// The item that has stopped a call with `fail_fast`.
class BadItem : public Error {
 public:
  BadItem(const char* message, std::size_t item, std::string_view name)
      : Error(message), index(item), code(name) {}

  std::size_t index;
  std::string_view code;
};

/// Throws the error that a C function has returned, if any.
inline void throw_if(gpucrypt_error* error) {
  if (error == nullptr) return;
  const std::unique_ptr<gpucrypt_error, decltype(&gpucrypt_error_free)> owner(error, gpucrypt_error_free);
  if (const int status = gpucrypt_error_status(error)) {
    throw BadItem(gpucrypt_error_message(error), gpucrypt_error_index(error), gpucrypt_status_name(status));
  }
  throw Error(gpucrypt_error_message(error));
}

/// A string, or an array or vector of bytes.
template <class T>
concept ByteRange = std::ranges::contiguous_range<T> && sizeof(std::ranges::range_value_t<T>) == 1 &&
                    !std::is_same_v<std::remove_cv_t<std::remove_extent_t<T>>, char>;

template <ByteRange T>
Bytes view_bytes(const T& bytes) {
  return {reinterpret_cast<const std::uint8_t*>(std::ranges::data(bytes)), std::ranges::size(bytes)};
}

/// One or more keys. They are wiped, with all that calls have made of them, when the last copy goes.
class Keys {
 public:
  static Keys from_file(const std::filesystem::path& path, const char* passphrase = nullptr) {
    gpucrypt_keys* keys = nullptr;
    throw_if(gpucrypt_keys_from_file(path.c_str(), passphrase, &keys));
    return Keys(keys);
  }

  /// `name` is what the column `key_name` calls it.
  template <ByteRange T>
  static Keys from_bytes(const T& contents, const char* passphrase = nullptr, const char* name = nullptr) {
    gpucrypt_keys* keys = nullptr;
    throw_if(gpucrypt_keys_from_bytes(std::ranges::data(contents), std::ranges::size(contents), name,
                                      passphrase, &keys));
    return Keys(keys);
  }

  friend Keys operator+(const Keys& some, const Keys& more) {
    const gpucrypt_keys* const parts[] = {some.handle(), more.handle()};
    gpucrypt_keys* keys = nullptr;
    throw_if(gpucrypt_keys_join(parts, 2, &keys));
    return Keys(keys);
  }

  /// JSON, without secrets.
  std::string_view describe() const { return gpucrypt_keys_describe(handle()); }
  const gpucrypt_keys* handle() const { return handle_.get(); }

 private:
  explicit Keys(gpucrypt_keys* keys) : handle_(keys, gpucrypt_keys_free) {}

  std::shared_ptr<gpucrypt_keys> handle_;
};

/// A value for each item. It borrows their bytes, which must outlast it. An integer is big-endian bytes.
class Column {
 public:
  /// Values of one width, back to back.
  template <ByteRange T>
  Column(const T& values, std::size_t width)
      : Column(fixed(view_bytes(values), width, GPUCRYPT_BIG_ENDIAN)) {}

  /// Any range of strings or of byte vectors.
  template <std::ranges::forward_range T>
  requires ByteRange<std::ranges::range_value_t<T>> &&
      std::is_lvalue_reference_v<std::ranges::range_reference_t<const T>>
      Column(const T& values) {
    const auto slices = std::make_shared<std::vector<gpucrypt_slice>>();
    for (const auto& value : values) slices->push_back({std::ranges::data(value), std::ranges::size(value)});
    chunk_.count = slices->size();
    chunk_.layout = GPUCRYPT_SLICES;
    chunk_.index = slices->data();
    owned_ = slices;
  }

  /// An array or vector of machine integers, wider than a byte.
  template <std::ranges::contiguous_range T, class Value = std::ranges::range_value_t<T>>
  requires(std::integral<Value> && sizeof(Value) > 1) Column(const T& values)
      : Column(fixed({reinterpret_cast<const std::uint8_t*>(std::ranges::data(values)),
                      std::ranges::size(values) * sizeof(Value)},
                     sizeof(Value),
                     std::is_signed_v<Value> ? GPUCRYPT_SIGNED_LITTLE_ENDIAN : GPUCRYPT_LITTLE_ENDIAN)) {}

  /// An array or vector of floats or doubles, for a call with `fraction_bits`.
  template <std::ranges::contiguous_range T, class Value = std::ranges::range_value_t<T>>
  requires(std::same_as<Value, float> || std::same_as<Value, double>) Column(const T& values)
      : Column(fixed({reinterpret_cast<const std::uint8_t*>(std::ranges::data(values)),
                      std::ranges::size(values) * sizeof(Value)},
                     sizeof(Value), GPUCRYPT_FLOATING)) {}

  /// Any layout of the C interface, such as Arrow's. `owned` is kept for as long as the column.
  explicit Column(const gpucrypt_chunk& chunk, std::shared_ptr<const void> owned = {})
      : chunk_(chunk), owned_(std::move(owned)) {}

  const gpucrypt_chunk& chunk() const { return chunk_; }

 private:
  static gpucrypt_chunk fixed(Bytes values, std::size_t width, gpucrypt_order order) {
    if (width == 0 || values.size() % width != 0)
      throw Error("a column's bytes are not a whole number of its width");
    gpucrypt_chunk chunk{};
    chunk.count = values.size() / width;
    chunk.order = order;
    chunk.data = values.data();
    chunk.width = width;
    chunk.stride = static_cast<std::ptrdiff_t>(width);
    return chunk;
  }

  gpucrypt_chunk chunk_{};
  std::shared_ptr<const void> owned_;
};

/// An option or a field, by name. A field that is given no column has the one value for all items.
class Argument {
 public:
  /// Refuses a null `text`, such as `getenv` may give.
  Argument(const char* name, const char* text) : name_(name) {
    if (text == nullptr) throw Error(std::string(name) + ": is null; give its value, or leave it out");
    value_ = std::string(text);
  }
  Argument(const char* name, std::string text) : name_(name), value_(std::move(text)) {}
  Argument(const char* name, std::string_view text) : name_(name), value_(std::string(text)) {}
  Argument(const char* name, Bytes bytes) : name_(name), value_(bytes) {}
  Argument(const char* name, Keys keys) : name_(name), value_(std::move(keys)) {}
  Argument(const char* name, Column column) : name_(name), value_(std::move(column)) {}
  template <std::integral T>
  Argument(const char* name, T value) : name_(name) {
    value_ = std::is_same_v<T, bool> ? std::string(value ? "true" : "false") : std::to_string(value);
  }

  void give_to(gpucrypt_call* call) const {
    if (const auto* text = std::get_if<std::string>(&value_)) {
      if (text->find('\0') != std::string::npos)
        throw Error(std::string(name_) + ": text cannot hold a NUL; give Bytes");
      throw_if(gpucrypt_call_set_text(call, name_, text->c_str()));
    }
    if (const auto* bytes = std::get_if<Bytes>(&value_))
      throw_if(gpucrypt_call_set_bytes(call, name_, bytes->data(), bytes->size()));
    if (const auto* keys = std::get_if<Keys>(&value_))
      throw_if(gpucrypt_call_set_keys(call, name_, keys->handle()));
    if (const auto* column = std::get_if<Column>(&value_))
      throw_if(gpucrypt_call_add_chunk(call, name_, &column->chunk()));
  }

 private:
  const char* name_;
  std::variant<std::string, Bytes, Keys, Column> value_;
};

/// Columns of results, and a status for each item. Copies share them.
class Table {
 public:
  explicit Table(gpucrypt_table* table) : handle_(table, gpucrypt_table_free) {}

  std::size_t size() const { return gpucrypt_table_size(handle_.get()); }

  /// How many items have no result. An invalid signature is a result.
  std::size_t failures() const { return gpucrypt_table_failures(handle_.get()); }
  bool failed(std::size_t index) const { return status(index) != 0; }
  /// The verdict of `verify` or `jwt_verify`: the item has not failed, and is no invalid signature.
  bool valid(std::size_t index) const {
    return !failed(index) && (std::string_view(values().name) != "valid" || at(index)[0] != 0);
  }
  /// "ok", or an error code such as "bad_length".
  std::string_view code(std::size_t index) const { return gpucrypt_status_name(status(index)); }
  /// Empty unless the item has failed.
  std::string_view message(std::size_t index) const {
    return failed(index) ? gpucrypt_table_message(handle_.get(), index) : "";
  }

  /// The result of that name or, without one, the first.
  const gpucrypt_values& values(std::string_view name = {}) const {
    for (std::size_t i = 0; const gpucrypt_values* found = gpucrypt_table_column(handle_.get(), i); ++i) {
      if (name.empty() || name == found->name) return *found;
    }
    throw Error("these results have no " + std::string(name));
  }

  /// Throws a BadItem if the item has failed, and an Error for what bytes cannot show: a negative integer, or
  /// the point at infinity, unless the result is a SEC1 point, which is then zeros.
  Bytes at(std::size_t index, std::string_view name = {}) const {
    const Bytes bytes = magnitude(index, name);
    const gpucrypt_values& all = values(name);
    if (all.states[index] == GPUCRYPT_PRESENT) return bytes;
    const std::string item = "item " + std::to_string(index);
    if (is_negative(index, name)) throw Error(item + " is negative; use is_negative and magnitude");
    if (all.zeros_mean_absent == 0) throw Error(item + " is the point at infinity, which has no bytes");
    return bytes;
  }
  Bytes operator[](std::size_t index) const { return at(index); }

  /// A value that was decrypted with `fraction_bits`.
  double real(std::size_t index) const {
    if (values().type != GPUCRYPT_DOUBLE) throw Error("these results are not fractions");
    double value = 0;
    std::memcpy(&value, at(index).data(), sizeof value);
    return value;
  }

  /// For an integer that may be negative.
  bool is_negative(std::size_t index, std::string_view name = {}) const {
    return !failed(index) && values(name).states[index] == GPUCRYPT_NEGATIVE;
  }
  Bytes magnitude(std::size_t index, std::string_view name = {}) const {
    if (failed(index)) throw BadItem(gpucrypt_table_message(handle_.get(), index), index, code(index));
    const gpucrypt_values& all = values(name);
    if (all.width != 0) return {all.data + index * all.width, all.width};
    return {all.data + all.offsets[index], all.data + all.offsets[index + 1]};
  }

  /// A result as the input of another call, where an item without a value fails. It keeps the table.
  Column column(std::string_view name = {}) const {
    const gpucrypt_values& all = values(name);
    const auto owned = std::make_shared<std::pair<Table, std::vector<std::uint8_t>>>(*this, (size() + 7) / 8);
    for (std::size_t i = 0; i < size(); ++i)
      owned->second[i / 8] |= (all.states[i] == GPUCRYPT_PRESENT ? 1 : 0) << i % 8;
    return Column({size(), all.width != 0 ? GPUCRYPT_FIXED : GPUCRYPT_OFFSETS64,
                   all.type == GPUCRYPT_DOUBLE ? GPUCRYPT_FLOATING : GPUCRYPT_BIG_ENDIAN, all.data, all.width,
                   static_cast<std::ptrdiff_t>(all.width), all.offsets, owned->second.data(), 0},
                  owned);
  }

  /// JSON, as --report writes it.
  std::string_view report() const { return gpucrypt_table_report(handle_.get()); }

 private:
  int status(std::size_t index) const {
    if (index >= size()) throw Error("there is no item " + std::to_string(index));
    return gpucrypt_table_statuses(handle_.get())[index];
  }

  std::shared_ptr<gpucrypt_table> handle_;
};

}  // namespace v1
}  // namespace gpucrypt
