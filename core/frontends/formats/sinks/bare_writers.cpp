// Results with nothing around them: values on a line, or binary records.
#include <fmt/format.h>

#include "core/frontends/formats/sinks/writer.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

/// Bare results cannot mark a failed record, and a gap would shift the later ones. So a failure ends the job.
class BareWriter : public Writer {
 public:
  using Writer::Writer;

 private:
  bool put_error(const ItemError& error, Parts /*parts*/) final {
    log_error(error);
    return false;
  }
};

/// Readers pass over a blank line, so a value of no bytes is written in quotes.
class RawWriter final : public BareWriter {
 public:
  using BareWriter::BareWriter;

 private:
  void put_result(const Answers& answers, std::size_t index, Parts /*parts*/) override {
    for (const Answers::Values& column : answers.columns) {
      if (column.state(index) == Presence::absent || column.field.is_remark) continue;
      if (column.field.type == Type::marker) {
        text_.append(column.field.name);
      } else if (is_text(column.field)) {
        put_text(text_of(column, index), column.field);
      } else {
        put_plain(column, index);
        if (column[index].empty() && encoding_of(column.field) != Encoding::bytea) text_.append("\"\"");
      }
      text_.push_back(' ');
    }
    text_.data()[text_.size() - 1] = '\n';
  }

  void put_text(std::string_view text, const ResultField& field) {
    if (contains(text, "\n") || contains(text, "\r"))
      refuse_as_text(field.name, "holds a line end, which --raw cannot write");
    text_.append(text);
  }
};

/// A marker has no bytes of its own: the values that it stands for are zeros, if the operation allows that.
class BinaryWriter final : public BareWriter {
 public:
  using BareWriter::BareWriter;

  /// The first column of a block is often its whole output.
  bool write(const Answers& answers) override {
    const auto is_marker = [](const Answers::Values& column) { return column.field.type == Type::marker; };
    const auto& [field, first, stays_on_gpu, lasts] = answers.columns.front();
    if (!answers.errors.empty() || answers.verdicts() != nullptr || !are_all_present(first, answers.size) ||
        first.varies() || first.stride != static_cast<std::int64_t>(field.width) ||
        !std::all_of(answers.columns.begin() + 1, answers.columns.end(), is_marker)) {
      return Writer::write(answers);
    }
    text_.append(ByteView(first.data, answers.size * field.width));
    tally_.records += answers.size;
    return true;
  }

 private:
  void put_result(const Answers& answers, std::size_t index, Parts /*parts*/) override {
    for (const Answers::Values& column : answers.columns) {
      const ResultField& field = column.field;
      if (field.type == Type::marker) continue;
      if (column.state(index) == Presence::absent && !field.zeros_mean_absent) {
        throw ItemError(ErrorCode::out_of_range,
                        fmt::format("{}: the result has none, and binary output cannot say so", field.name));
      }
      if (column[index].size() != field.width) {
        throw ItemError(ErrorCode::bad_length, fmt::format("{}: {} bytes, where binary output has {}",
                                                           field.name, column[index].size(), field.width));
      }
      text_.append(column[index]);
      if (column.state(index) == Presence::negative)
        negate_big_endian({text_.data() + text_.size() - field.width, field.width});
    }
  }
};

class SilentWriter final : public BareWriter {
 public:
  using BareWriter::BareWriter;

 private:
  void put_result(const Answers& /*answers*/, std::size_t /*index*/, Parts /*parts*/) override {}
};

}  // namespace

std::unique_ptr<Writer> make_raw_writer(const Writing& writing) {
  return std::make_unique<RawWriter>(writing);
}

std::unique_ptr<Writer> make_binary_writer(const Writing& writing) {
  return std::make_unique<BinaryWriter>(writing);
}

std::unique_ptr<Writer> make_silent_writer(const Writing& writing) {
  return std::make_unique<SilentWriter>(writing);
}

}  // namespace gpucrypt
