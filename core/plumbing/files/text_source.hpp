// The input as UTF-8 without a byte-order mark, from a file or from a pipe that may keep us waiting.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>

#include "core/plumbing/files/file.hpp"

namespace gpucrypt {

class TextSource {
 public:
  /// Binary input is passed on as it is, whatever it starts with.
  enum class Content { text, binary };
  enum class Result { text, silence, end };
  using Patience = std::chrono::milliseconds;
  static constexpr Patience kForever{-1};

  /// "-" is standard input. Throws a JobError.
  explicit TextSource(const std::string& path, Content content = Content::text);

  /// Appends up to `count` bytes, unless none come within `patience`.
  Result read(SecretBytes& text, std::size_t count, Patience patience = kForever);

  /// Takes back the last bytes that were read.
  void unread(ByteView bytes);

  /// True for a regular file in UTF-8, which the next two need. Their offsets are in the text.
  bool seekable() const { return text_start_.has_value(); }

  /// Fills `text`, or less at the end, and returns how much. Any thread may call it.
  std::size_t read_at(std::uint64_t offset, ByteSpan text) const;

  /// Makes `read` go on from there.
  void seek(std::uint64_t offset);

  /// Makes `read` report the end, now and later. Any thread may call it.
  void cancel();
  bool cancelled() const { return cancelled_; }

  /// For a regular file: the bytes of text, or for UTF-16 their number if it is all ASCII.
  std::optional<std::uint64_t> size() const { return size_; }

  const File& file() const { return file_; }
  /// Safe to put in a message.
  std::string name() const;

 private:
  enum class Form { unknown, utf8, utf16_little, utf16_big };

  /// Removes the byte-order mark, if any. Gives `unknown` for a part of one.
  static Form take_mark(ByteView& start);

  Result read_file(SecretBytes& bytes, std::size_t count, Patience patience);
  void convert_raw();

  File file_;
  File wake_up_;  ///< An eventfd, unless `file_` is regular and so never keeps us waiting.
  std::optional<std::uint64_t> size_;
  std::optional<std::uint64_t> text_start_;  ///< Where in the file, if it is seekable.
  std::atomic<bool> cancelled_ = false;
  bool ended_ = false;

  Form form_ = Form::unknown;
  SecretBytes raw_;    ///< Read, and yet to be converted.
  SecretBytes ready_;  ///< Converted or taken back; comes before the rest of the file.
  std::size_t ready_start_ = 0;
};

/// The whole text of a small file. Throws a JobError that names the limit for `kind`, such as "a key file".
SecretBytes read_small_file(const std::string& path, std::size_t max_bytes, std::string_view kind);

/// What `read_small_file` would give for a file with these contents.
SecretBytes to_unmarked_utf8(ByteView contents);

}  // namespace gpucrypt
