// A command that writes back what it reads, so that a fuzz target can compare two ways to run it.
#pragma once

#include "core/formats/result_writer.hpp"
#include "core/support/log.hpp"
#include "core/text/characters.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {

struct Echo {
  std::string lines;
  std::string job_error;

  bool operator==(const Echo&) const = default;
};

inline void echo_fields(Record& record, ResultWriter& result) {
  if (record.has(Field::claims)) result.text(Field::claims, record.object(Field::claims));
  if (record.has(Field::file)) result.text(Field::text, record.text(Field::file));
  if (record.has(Field::scalar)) result.integer(Field::scalar, record.integer(Field::scalar, 1024));
  for (const Field field : {Field::ciphertext, Field::digest}) {
    if (record.has(field)) result.bytes(field, record.bytes(field));
  }
}

inline void echo_result(RecordParser& parser, Block& block, std::size_t index, ResultWriter& writer) {
  Origin origin;
  Record* record = nullptr;
  try {
    record = &parser.parse(block, index, origin);
    writer.begin(origin);
    echo_fields(*record, writer);
    writer.end();
  } catch (const ItemError& error) {
    if (record == nullptr) writer.begin(origin);
    writer.fail(error);
  }
}

inline Echo echo(const InputOptions& options, std::size_t max_records, std::size_t max_bytes,
                 std::size_t blocks_ahead = 0) {
  logger().set_level(spdlog::level::off);
  static RecordParser parser({{Field::ciphertext, Field::claims, Field::digest, Field::file, Field::scalar},
                              Field::ciphertext,
                              {{Field::digest, Field::file}}},
                             std::nullopt);
  ResultWriter writer({});
  std::size_t records = 0;
  std::string job_error;
  try {
    RecordReader reader(options);
    for (Block block; reader.read(block, max_records, max_bytes);) {
      require(block.size() >= 1 && block.size() <= max_records,
              "a block has from one to max_records records");
      reader.read_ahead(blocks_ahead, max_records, max_bytes);
      for (std::size_t i = 0; i < block.size(); ++i, ++records) {
        echo_result(parser, block, i, writer);
      }
    }
  } catch (const JobError& error) {
    job_error = error.what();
  }
  const std::string_view lines = as_text(writer.lines());
  require(count_of(lines, '\n') == records, "each record has one line");
  return {std::string(lines), job_error};
}

}  // namespace gpucrypt
