// Turns typed results into JSON Lines, bare values, rows of a table, or binary records. Each thread has its
// own.
#pragma once

#include <memory>

#include "core/batch/answers.hpp"
#include "core/frontends/formats/sinks/tally.hpp"
#include "core/frontends/formats/syntax/naming.hpp"
#include "core/frontends/formats/syntax/origin.hpp"
#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/text/encoding.hpp"

namespace gpucrypt {

/// `none` is for the terms of a sum, which have no results of their own.
enum class OutputFormat { jsonl, raw, csv, binary, none };

struct ResultStyle {
  Encoding encoding = Encoding::base64;
  bool follows_input = false;  ///< No option names the results' own encoding.
  bool decimal = false;
  bool allows_formulas = false;
  bool fail_fast = false;
};

/// What the writers of one job share.
struct Writing {
  OutputFormat format;
  ResultStyle style;
  std::vector<ResultField> results;
  std::vector<Revision> revisions;
  const Naming& naming;
  const Schema& schema;
  /// These two are for a table.
  std::vector<KeptColumn> kept;
  char separator = ',';
  bool input_is_binary = false;  ///< Its records have numbers in place of lines.
  bool stops_at_errors = false;  ///< For a table, which else gives each error a row.

  /// Null if the job does not revise what the input has under that name.
  const Revision* revision_of(std::string_view column) const;
};

class Writer : public OriginKeeper {
 public:
  /// Lasts until the writer is next used.
  struct Written {
    ByteView bytes;
    Tally tally;
    std::vector<std::string> messages;  ///< For errors that the format has no room for.
    bool stopped;                       ///< A failure has ended the job.
    bool lacks_last;                    ///< That record is in neither `bytes` nor `tally`.
  };

  explicit Writer(const Writing& writing) : writing_(writing) {}
  virtual ~Writer() = default;

  void keep(Origin origin, std::span<const Kept> kept) final {
    origins_.push_back(origin);
    if (parts_for_record_ != 0) store(kept);
  }

  /// Takes the results of the next records that were kept. Returns false once a failure ends the job.
  virtual bool write(const Answers& answers);

  /// Gives all that was written, with `more_lines` added to each line number, and starts afresh.
  Written take(std::uint64_t more_lines);

  /// What has been written so far.
  ByteView text() const { return text_.view(); }
  std::size_t held_bytes() const { return text_.size() + stored_.size() + sizeof(Origin) * origins_.size(); }

 protected:
  /// What `store` has made of a record's kept values.
  using Parts = std::span<const std::string_view>;

  /// Adds `parts_for_record_` parts, even if it throws an ItemError.
  virtual void store(std::span<const Kept> /*kept*/) {}
  /// May throw an ItemError, and leave part of a result in `text_`.
  virtual void put_result(const Answers& answers, std::size_t index, Parts parts) = 0;
  /// Returns false if the format cannot go on after it.
  virtual bool put_error(const ItemError& error, Parts parts) = 0;

  /// Stores what `fill` appends to its argument as one part; nothing, if it throws.
  template <class Fill>
  void store_part(Fill fill) {
    const std::size_t start = stored_.size();
    std::ranges::fill(stored_.extend(sizeof(std::uint32_t)), 0);
    try {
      fill(stored_);
    } catch (const ItemError&) {
      stored_.truncate(start + sizeof(std::uint32_t));
      throw;
    }
    const auto size = static_cast<std::uint32_t>(stored_.size() - start - sizeof(std::uint32_t));
    std::memcpy(stored_.data() + start, &size, sizeof size);
  }

  /// Writes a value that is no text: encoded bytes, an integer, a boolean or a sign. It never needs quotes.
  void put_plain(const Answers::Values& column, std::size_t index);
  /// For the record in hand. A result that takes the place of a value with \x gets that too, as PostgreSQL
  /// would load bare hex as other bytes.
  Encoding encoding_of(const ResultField& field) const {
    const bool is_bytea =
        writing_.style.follows_input && origins_[tally_.records].is_bytea && replaces_input(field);
    return is_bytea ? Encoding::bytea : encoding_for(field.type, writing_.style.encoding);
  }

  /// True if the values of a column are written as they are, and so may need quotes.
  bool is_text(const ResultField& field) const {
    return field.type == Type::text || field.type == Type::object ||
           encoding_for(field.type, writing_.style.encoding) == Encoding::text;
  }
  /// Throws an ItemError unless the value is UTF-8.
  static std::string_view text_of(const Answers::Values& column, std::size_t index);
  [[noreturn]] static void refuse_as_text(std::string_view field, std::string_view reason);

  /// The line of the record in hand is known only to `take`. These leave room for it, or for a message.
  void put_line_number() { line_numbers_.push_back({text_.size(), origins_[tally_.records].line}); }
  void log_error(const ItemError& error) {
    messages_.emplace_back(origins_[tally_.records].line, error.what());
  }

  const Writing& writing_;
  std::size_t parts_for_record_ = 0;
  Buffer text_;
  Tally tally_;

 private:
  bool replaces_input(const ResultField& field) const {
    return writing_.naming.field_in(writing_.naming.column_of(field.name), writing_.schema) != nullptr;
  }

  struct LineNumber {
    std::size_t offset;
    std::uint64_t line;
  };

  std::vector<Origin> origins_;
  Buffer stored_;
  std::size_t next_part_ = 0;
  std::vector<std::string_view> parts_;

  std::vector<LineNumber> line_numbers_;
  std::vector<std::pair<std::uint64_t, std::string>> messages_;
  Buffer numbered_;
  bool stopped_ = false;
  bool lacks_last_ = false;
  SecretVector<Limb> scratch_;
};

std::unique_ptr<Writer> make_json_writer(const Writing& writing);
std::unique_ptr<Writer> make_raw_writer(const Writing& writing);
std::unique_ptr<Writer> make_table_writer(const Writing& writing);
/// Needs a width for each result that is no marker.
std::unique_ptr<Writer> make_binary_writer(const Writing& writing);
std::unique_ptr<Writer> make_silent_writer(const Writing& writing);

/// The first row of a table of results. Throws a JobError for a name that a spreadsheet would compute.
std::string table_header(const Writing& writing);

}  // namespace gpucrypt
