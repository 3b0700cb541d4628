// From typed results to text, in each format.
#include "core/frontends/formats/sinks/writer.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

using MakeWriter = std::unique_ptr<Writer> (*)(const Writing&);

/// A point with an id; an error with a file; and a result that counts as failed.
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

  Answers answers(writing.results);
  answers.set_integer(0, std::array<Byte, 1>{255}, 2);
  answers.set_integer(1, std::array<Byte, 1>{16}, 2, true);
  answers.end();
  answers.set(4, as_bytes("A"));
  answers.fail(ItemError(ErrorCode::file_error, "file: \"\x1b"));
  answers.set_byte(2, 1);
  answers.set(3, as_bytes("A"));
  answers.set(4, as_bytes("A"));
  answers.count_as_failed();
  answers.end();
  const bool is_bare = messages != nullptr;
  CHECK(writer->write(answers) == !is_bare);

  const Writer::Written written = writer->take(10);
  CHECK(written.tally.failed == (is_bare ? 0 : 2));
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
