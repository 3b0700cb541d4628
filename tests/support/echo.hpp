// A command that writes back what it reads, through the real sources and sinks but without the engine.
#pragma once

#include <deque>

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

inline constexpr Portion kAll{SIZE_MAX, SIZE_MAX};

/// Nothing if the item lacks the field. Throws the ItemError of the item or of the value.
inline std::optional<ByteView> value_of(const Items& items, std::size_t index, const Field& field) {
  for (const auto& [failed, error] : items.failures()) {
    if (failed == index) throw ItemError(error);
  }
  Item item(index);
  if (!item.has(items[field])) return std::nullopt;
  const ByteView value = item.bytes(items[field]);
  if (item.failed()) throw items.explain(item.fault(), index, field);
  return value;
}

/// Calls `visit` with the items of each block, and `end_block` with the lines that the numbers of the block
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
      items->clear();
      try {
        reader.read(*items, kAll, keeper);
      } catch (const JobError&) {
        fault = std::current_exception();
      }
      items->seal();
      visit(*items);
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

inline void write_back(const Items& items, std::span<const ResultField> fields, Writer& writer) {
  std::array<ColumnBuilder, 4> columns;
  std::deque<ItemError> errors;
  Answers answers{.size = items.size(), .errors = std::vector<const ItemError*>(items.size())};
  for (std::size_t i = 0; i < items.size(); ++i) {
    try {
      const auto of = [&](const Field& field) { return value_of(items, i, field); };
      columns[0].set(i, of(kMessage).value_or(of(kText).value_or(ByteView())));
      if (const auto claims = of(kClaims)) columns[1].set(i, *claims);
      if (const auto scalar = of(kScalar)) copy_reversed(*scalar, columns[2].add(i, scalar->size()).data());
      if (const auto digest = of(kListed.digest)) columns[3].set(i, *digest);
    } catch (const ItemError& error) {
      answers.errors[i] = &errors.emplace_back(error);
    }
  }
  for (std::size_t c = 0; c < columns.size(); ++c)
    answers.columns.push_back({fields[c], columns[c].view(items.size())});
  writer.write(answers);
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
  const auto begin = [&](RecordReader& input) -> OriginKeeper& {
    if (format == OutputFormat::csv) {
      writing.kept = kept_columns(input);
      writing.separator = input.reading().framing.separator;
      if (!options.shard || options.shard->index == 0) output.text = table_header(writing);
    }
    writer = format == OutputFormat::csv ? make_table_writer(writing) : make_json_writer(writing);
    return *writer;
  };
  const auto visit = [&](const Items& items) { write_back(items, writing.results, *writer); };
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
