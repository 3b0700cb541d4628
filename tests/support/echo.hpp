// A command that writes back what it reads, through the real sources and sinks but without the engine.
#pragma once

#include "core/frontends/formats/sinks/writer.hpp"
#include "core/frontends/formats/sources/block_reader.hpp"
#include "core/frontends/formats/sources/kept_columns.hpp"

namespace gpucrypt::echo {

inline constexpr Field kMessage{0, "message", Type::message, Field::Role::main};
inline constexpr Field kText{1, "text", Type::text, Field::Role::needed};
inline constexpr Field kClaims{2, "claims", Type::object};
inline constexpr Field kScalar{3, "scalar", Type::integer, Field::Role::optional, 1024};
inline constexpr Schema::Listed kListed{
    {4, "file", Type::path}, {5, "digest", Type::bytes}, {6, "hash", Type::bytes, Field::Role::hidden}};
inline const Schema kSchema{
    {kMessage, kText, kListed.file, kListed.digest, kClaims, kScalar}, {{kMessage, kText}}, &kListed};

/// Calls `visit` with each strip of items, and `end_block` with the lines that the numbers of the block
/// lacked. Returns the message of any job error.
template <class Begin, class Visit, class EndBlock>
std::string read_all(const InputOptions& options, const Portion& portion, Begin begin, Visit visit,
                     EndBlock end_block) {
  try {
    RecordReader input(options, kSchema);
    input.start();
    OriginKeeper& keeper = begin(input);
    BlockReader reader(input);
    const auto items = std::make_unique<Items>();
    for (std::uint64_t uncounted = 0; reader.claim(portion); uncounted += reader.take_uncounted_lines()) {
      std::exception_ptr fault;
      for (bool more = true; more; visit(*items)) {
        items->clear();
        try {
          more = reader.read(*items, kStripItems, keeper);
        } catch (const JobError&) {
          fault = std::current_exception();
          more = false;
        }
      }
      end_block(uncounted);
      if (fault) std::rethrow_exception(fault);
    }
  } catch (const JobError& error) {
    return error.what();
  }
  return {};
}

struct Output {
  std::string text;
  std::size_t records = 0;
  std::string job_error;

  bool operator==(const Output&) const = default;
};

inline void answer(const Item& item, Answers& answers) {
  answers.set(0, item.has(kMessage) ? item.bytes(kMessage)
                 : item.has(kText)  ? item.bytes(kText)
                                    : ByteView());
  if (item.has(kClaims)) answers.set(1, item.bytes(kClaims));
  if (item.has(kScalar)) answers.set_integer(2, item.bytes(kScalar), item.bytes(kScalar).size());
  if (item.has(kListed.digest)) answers.set(3, item.bytes(kListed.digest));
}

inline Output run(const InputOptions& options, const Portion& portion,
                  OutputFormat format = OutputFormat::jsonl) {
  Writing writing{.format = format,
                  .results = {{"said", Type::bytes},
                              {"claims", Type::bytes},
                              {"scalar", Type::integer},
                              {"digest", Type::bytes}},
                  .naming = options.naming,
                  .schema = kSchema};
  Output output;
  std::unique_ptr<Writer> writer;
  Answers answers(writing.results);
  const auto begin = [&](RecordReader& input) -> OriginKeeper& {
    if (format == OutputFormat::csv) {
      writing.kept = kept_columns(input);
      writing.separator = input.reading().framing.separator;
      if (!options.shard || options.shard->index == 0) output.text = table_header(writing);
    }
    writer = format == OutputFormat::csv ? make_table_writer(writing) : make_json_writer(writing);
    return *writer;
  };
  const auto visit = [&](const Items& items) {
    answers.clear();
    for (std::size_t i = 0; i < items.size(); ++i) {
      try {
        if (const ItemError* failure = items.failure(i)) throw ItemError(*failure);
        answer(items[i], answers);
        answers.end();
      } catch (const ItemError& error) {
        answers.fail(error);
      }
    }
    writer->write(answers);
  };
  output.job_error = read_all(options, portion, begin, visit, [&](std::uint64_t uncounted) {
    const Writer::Written written = writer->take(uncounted);
    output.text += as_text(written.bytes);
    output.records += written.tally.records;
  });
  return output;
}

/// One block for all; small ones; and ranges, which workers read for themselves.
inline constexpr Portion kWhole{65536, 1 << 22, true};
inline constexpr Portion kSmall{2, 50, true};
inline constexpr Portion kRanges{3, 1};

}  // namespace gpucrypt::echo
