// From typed results to text, in each format.
#include "core/batch/column_builder.hpp"
#include "core/frontends/formats/sinks/writer.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

using MakeWriter = std::unique_ptr<Writer> (*)(const Writing&);

/// A point with an id; an error with a file; and a result with a marker.
std::string written_by(MakeWriter make, ResultStyle style, std::vector<std::string>* messages = nullptr) {
  const Naming naming;
  const Schema schema;
  const Writing writing{.style = style,
                        .results = {{"x", Type::integer, 2, true},
                                    {"y", Type::integer},
                                    {"infinity", Type::marker},
                                    {"plaintext", Type::message},
                                    {"secret", Type::bytes}},
                        .naming = naming,
                        .schema = schema,
                        .kept = {{"id"}, {"file"}}};
  const std::unique_ptr<Writer> writer = make(writing);
  writer->keep({1}, std::array{Kept{"id", R"("a,\"")", Kept::Form::json}});
  writer->keep({2}, std::array{Kept{"file", "f\n", Kept::Form::text}});
  writer->keep({3}, {});

  std::array<ColumnBuilder, 5> columns;
  columns[0].set(0, std::array<Byte, 2>{0, 255});
  columns[1].set(0, std::array<Byte, 2>{0, 16}, Presence::negative);
  columns[4].set(1, as_bytes("A"));
  columns[2].set(2, std::array<Byte, 1>{1});
  columns[3].set(2, as_bytes("A"));
  columns[4].set(2, as_bytes("A"));
  const ItemError error(ErrorCode::file_error, "file: \"\x1b");
  Answers answers{.size = 3, .errors = {nullptr, &error, nullptr}};
  for (std::size_t c = 0; c < columns.size(); ++c)
    answers.columns.push_back({writing.results[c], columns[c].view(3)});
  const bool is_bare = messages != nullptr;
  CHECK(writer->write(answers) == !is_bare);

  const Writer::Written written = writer->take(10);
  CHECK(written.tally.failed == (is_bare ? 0 : 1));
  if (is_bare) *messages = written.messages;
  return std::string(as_text(written.bytes));
}

TEST_CASE("results are JSON objects, bare values or rows") {
  CHECK(written_by(make_json_writer, {.encoding = Encoding::hex}) == R"({"id":"a,\"","x":"0x00ff","y":"-0x10"}
{"file":"f\n","error":{"code":"file_error","line":12,"message":"file: \"\u001b"}}
{"infinity":true,"plaintext":"41","secret":"41"}
)");
  std::vector<std::string> messages;
  CHECK(written_by(make_raw_writer, {.encoding = Encoding::text, .decimal = true}, &messages) == "255 -16\n");
  CHECK(messages == std::vector<std::string>{"line 12: file: \"\\x1b"});
  CHECK(written_by(make_table_writer, {.encoding = Encoding::bytea}) == R"("a,""",,0x00ff,-0x10,,,,
,"f
",,,,,,"file_error: file: ""\x1b"
,,,,true,\x41,\x41,
)");
}

}  // namespace
}  // namespace gpucrypt
