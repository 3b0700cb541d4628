// From input text to result lines, through the reader, the parser and the writer.
#include <fmt/core.h>
#include <unistd.h>

#include <future>
#include <random>
#include <thread>

#include "core/formats/result_writer.hpp"
#include "core/support/limits.hpp"
#include "tests/core/formats/scratch_folder.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

using namespace std::string_literals;

const Schema kSchema = {{Field::message, Field::text, Field::file, Field::digest, Field::claims},
                        Field::message,
                        {{Field::message, Field::text}}};

/// Each record as "LINE ID FILE=MESSAGE;" or "LINE ID FILE!CODE;", then any job error.
std::string describe(const InputOptions& options, std::size_t max_records, std::size_t max_bytes,
                     std::size_t blocks_ahead = 0) {
  std::string told;
  try {
    RecordReader reader(options);
    RecordParser parser(kSchema, Encoding::text);
    for (Block block; reader.read(block, max_records, max_bytes);) {
      if (block.size() == 0 || block.size() > max_records) return "a block of the wrong size";
      reader.read_ahead(blocks_ahead, max_records, max_bytes);
      for (std::size_t i = 0; i < block.size(); ++i) {
        Origin origin;
        std::string outcome;
        try {
          Record& record = parser.parse(block, i, origin);
          outcome = "=";
          if (record.listed_hash()) outcome += name_of(record.listed_hash().value());
          if (record.has(Field::claims)) outcome += record.object(Field::claims);
          if (record.has(Field::message)) outcome += as_text(record.bytes(Field::message)).substr(0, 40);
        } catch (const ItemError& error) {
          outcome = "!"s.append(name_of(error.code()));
        }
        told += std::to_string(origin.line).append(origin.id).append(origin.file) + outcome + ";";
      }
    }
  } catch (const JobError& error) {
    told += error.what();
  }
  return told;
}

/// Also checks that neither the size of the blocks nor reading ahead makes a difference.
std::string records(std::string_view text, InputOptions options = {}) {
  const ScratchFolder folder;
  options.path = folder.write("input", text);
  std::string told = describe(options, 65536, 4 * kMebibyte);
  CHECK(describe(options, 1, 4 * kMebibyte) == told);
  CHECK(describe(options, 3, 10) == told);
  CHECK(describe(options, 1, 10, 3) == told);
  CHECK(describe(options, 3, 10, 2) == told);
  return told;
}

class Pipe {
 public:
  Pipe() { REQUIRE(::pipe(ends_) == 0); }
  ~Pipe() { ::close(ends_[0]); }

  InputOptions options() const { return {.path = "/dev/fd/" + std::to_string(ends_[0])}; }
  bool send(std::string_view text) const { return ::write(ends_[1], text.data(), text.size()) > 0; }
  void close() const { ::close(ends_[1]); }

 private:
  int ends_[2];
};

TEST_CASE("auto tells the forms apart") {
  CHECK(records("").empty());
  CHECK(records(" \r\n\n").empty());
  CHECK(records("a\n\n b \r\n\"c\"") == "1=a;3=b;4=c;");
  CHECK(records("a\rb\r") == "1=a;2=b;");
  CHECK(records("{\"message\":\"a\"}\n\n{\"ID\":7,\"Message\":\"b\"}") == "1=a;37=b;");
  CHECK(records("[\"a\",{\"message\":\"]\\\"\"}]\n[]\n[\n\"c\"]") == "1=a;1=]\";4=c;");
  CHECK(records("{\n \"id\": [1,\n \"a b\"],\n \"message\": \"a\"\n}\n{\"message\":\"b\"}") ==
        "1[1,\"a b\"]=a;6=b;");
  CHECK(records(R"({"message":"a"}{"message":"b"})") == "1=a;1=b;");
  CHECK(records("\xEF\xBB\xBF[\"a\"]") == "1=a;");
  CHECK(records("\xFF\xFE\xE9\0\n\0\x3D\xD8\x00\xDE"s) == "1=é;2=😀;");
  CHECK(records("\xFE\xFF\0a\0\r\0\n\x20\xAC"s) == "1=a;2=€;");
}

TEST_CASE("JSON Lines recover, even from a broken first line") {
  for (const std::string broken :
       {"{", R"({"message":"a)", R"({"message":"a")", R"({"message":)", "junk", "e\":1}"}) {
    CAPTURE(broken);
    CHECK(records(broken + "\n{\"message\":\"b\"}\njunk\n{\"message\":\"c\"}") ==
          "1!bad_json;2=b;3!bad_json;4=c;");
  }
}

TEST_CASE("a broken array ends the job after the records before the break") {
  CHECK_THAT(records("[\"a\",\n]"), mentions("1=a;line 2: a trailing comma"));
  CHECK_THAT(records("[\"a\" \"b\"]"), mentions("1=a;line 1: a comma is missing"));
  CHECK_THAT(records("[\"a\",\"b\""), mentions("1=a;1=b;line 1: the JSON array has no closing"));
  CHECK_THAT(records("[\"a\",12"), mentions("1=a;line 1: the JSON that starts here is not closed"));
  CHECK_THAT(records("[\"a\",\n{\"b\":1,}]"), mentions("1=a;line 2: not valid JSON: a trailing comma"));
}

TEST_CASE("ignored values must be valid JSON, and may be any that is") {
  for (const std::string value : {"-0.5e999", "123456789012345678901234567890", R"("\ud800")", "[]", "{}",
                                  "null", R"({"a" : [true, {"\"":"\\"}] })"}) {
    CHECK(records(fmt::format(R"({{"id": {0} ,"other":{0}}})", value)) == "1" + value + "=;");
  }
  for (const std::string value :
       {"01", "1.", "+1", "tru", "nulll", "NaN", "[1,]", "[1}", "{\"a\"}", "{\"a\":1", "", R"("\x")",
        R"("\u12")", "\"a\":1}", "1 2", "1}", "1} {", "\"\xFF\"", "\"\t\""}) {
    CAPTURE(value);
    CHECK(records("{\"other\":" + value + "}", {.format = InputFormat::jsonl}) == "1!bad_json;");
  }
}

TEST_CASE("fields are checked by name") {
  CHECK(records(R"({"m\u0065ssage":"a\/\u00e9","claims":{"n": 1.50}})") == R"(1={"n": 1.50}a/é;)");
  CHECK(records(R"({"message":"a","MESSAGE":"b","id":5})") == "15!bad_record;");
  CHECK(records(R"({"message":"a","text":"b"})") == "1!bad_record;");
  CHECK(records(R"({"message":null})") == "1!bad_record;");
  for (const std::string name : {"mesage", "messages", "Massage", "mesasge"}) {
    CHECK(records("{\"" + name + "\":\"a\"}") == "1!bad_record;");
    CHECK(records("{\"" + name + R"(":"a","message":"b"})") == "1=b;");
  }
  CHECK(records(R"({"test":"a","mesag":1})") == "1=;");
}

TEST_CASE("limits refuse one record and spare the rest") {
  const auto nested = [](int depth) {
    return "{\"a\":" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  CHECK(records(nested(64) + "\n" + nested(65) + "\n" + nested(5000)) ==
        "1=;2!limit_exceeded;3!limit_exceeded;");

  const std::string longest(kMaxRecordBytes, 'x');
  const std::string seen(40, 'x');
  CHECK(records(longest + "\r\nx" + longest + "\n" + longest + longest + "\nb") ==
        "1=" + seen + ";2!limit_exceeded;3!limit_exceeded;4=b;");
  CHECK(records("[\"a\",[\n\"" + longest + longest + "\"],\"b\"]") == "1=a;1!limit_exceeded;2=b;");
}

TEST_CASE("verbatim lines keep everything but their ends") {
  CHECK(records(" a \r\n\n{}\n", {.format = InputFormat::lines, .verbatim_lines = true}) == "1= a ;2=;3={};");
}

TEST_CASE("lists of files and checksums") {
  CHECK(records("a b\r\n\nc", {.format = InputFormat::files}) == "1a b=;3c=;");
  CHECK(records("a\n\0 b\0"s, {.format = InputFormat::files, .nul_separated = true}) == "1a\n=;2 b=;");

  const auto list = [](const std::string& text) { return records(text, {.format = InputFormat::checksums}); };
  const std::string hex(64, 'a');
  CHECK(list("# note\n" + hex + "  a b\n" + hex + hex + " *(c) = d") == "2a b=sha256;3(c) = d=sha512;");
  CHECK(list(hex + "  a\r" + hex + "  b\r") == "1a=sha256;2b=sha256;");
  CHECK(list("\\" + hex + R"(  a\n\\b)") == "1a\n\\b=sha256;");
  CHECK(list("SHA256 (a (1)) = " + hex + "\nSHA2-256(b)= " + hex) == "1a (1)=sha256;2b=sha256;");
  CHECK(list("SHA1 (a) = " + hex + "\nBLAKE2s (b) = " + hex) == "1a!bad_length;2b!bad_record;");
  CHECK(list(hex.substr(32) + "  md5\n" + hex) == "1md5!bad_length;2!bad_record;");
}

TEST_CASE("a job file's items are found wherever they stand") {
  CHECK(records("{\"options\":{\"items\":[1]},\n\"items\":\n[\"a\",\"b\"],\"z\":[2]}", {.job_items = true}) ==
        "3=a;3=b;");
}

TEST_CASE("shards add up to the whole, however many there are") {
  for (const std::string& text :
       {"\xEF\xBB\xBFx\r\n\n\n" + std::string(30, 'b') + "\nc\nd\n \ne", "\xFF\xFEx\0\n\0y\0\n\0z\0"s}) {
    for (std::uint64_t count = 1; count < 50; count += 1 + count / 8) {
      std::string joined;
      for (std::uint64_t i = 0; i < count; ++i) joined += records(text, {.shard = Shard{i, count}});
      CHECK(joined == records(text));
    }
  }
}

TEST_CASE("reading ahead keeps each record and its line, however the lengths vary") {
  std::mt19937 random(1);
  std::string text = "\xEF\xBB\xBF";
  for (int run = 0; run < 60; ++run) {
    const std::size_t longest = std::size_t{1} << random() % 16;
    for (int i = random() % 80; i > 0; --i) {
      text += std::string(random() % longest, 'a' + i % 26) + (i % 3 == 0 ? "\r\n" : "\n");
    }
  }
  const ScratchFolder folder;
  const std::string path = folder.write("input", text + "last");
  for (const std::optional<Shard> shard : {std::optional<Shard>(), {{0, 2}}, {{1, 2}}}) {
    const InputOptions options{.path = path, .shard = shard};
    const std::string in_order = describe(options, 65536, kMebibyte);
    for (const std::size_t max_records : {2, 7, 64})
      CHECK(describe(options, max_records, 50'000, 4) == in_order);
  }
}

TEST_CASE("blocks that are read ahead keep the limits that they were given") {
  const ScratchFolder folder;
  RecordReader reader({.path = folder.write("input", "a\nb\nc\nd\ne\nf\n")});
  std::vector<std::size_t> sizes;
  for (Block block; reader.read(block, 1, 100); reader.read_ahead(1, 2, 100)) sizes.push_back(block.size());
  CHECK(sizes == std::vector<std::size_t>{1, 2, 2, 1});
}

TEST_CASE("a pipe gives the same records wherever it pauses") {
  for (const std::string text :
       {"\xEF\xBB\xBF{\"id\":1,\n \"message\":\"a\\\"\"}\n{}", "[12,\"a\"]", "a\r\nb"}) {
    const Pipe pipe;
    const std::jthread producer([&] {
      for (const char c : text) {
        pipe.send({&c, 1});
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
      }
      pipe.close();
    });
    CHECK(describe(pipe.options(), 100, 1000) == records(text));
  }
}

TEST_CASE("an open pipe hands over what it has, and cancel ends the wait for more") {
  const Pipe pipe;
  RecordReader reader(pipe.options());
  Block block;
  pipe.send("a\nb");
  REQUIRE(reader.read(block, 100, 1000));
  CHECK((block.size() == 1 && block.starved));
  auto waiting = std::async(std::launch::async, [&] { return reader.read(block, 100, 1000); });
  reader.cancel();
  CHECK_FALSE(waiting.get());
  pipe.close();
}

std::string results(const ResultFormat& format, std::vector<std::string>* messages = nullptr) {
  ResultWriter writer(format);
  writer.begin({.line = 1, .id = "\"a\""});
  writer.integer(Field::x, std::vector<Limb>{255}, 2);
  writer.integer(Field::y, std::vector<Limb>{16}, 0, true);
  writer.end();
  writer.begin({.line = 2, .file = "f\n"});
  writer.bytes(Field::signature, as_bytes("A"));
  writer.fail(ItemError(ErrorCode::file_error, "file: \"\x1b"));
  writer.begin({.line = 3});
  writer.marker(Field::infinity);
  writer.bytes(Field::plaintext, as_bytes("A"));
  writer.bytes(Field::secret, as_bytes("A"));
  writer.count_as_failed();
  writer.end();
  CHECK(writer.failures() == 2);
  if (messages != nullptr) *messages = writer.messages();
  return std::string(as_text(writer.lines()));
}

TEST_CASE("results are JSON objects or bare values") {
  CHECK(results({.encoding = Encoding::hex}) == R"({"id":"a","x":"0x00ff","y":"-0x10"}
{"file":"f\n","error":{"code":"file_error","line":2,"message":"file: \"\u001b"}}
{"infinity":true,"plaintext":"41","secret":"41"}
)");
  std::vector<std::string> messages;
  CHECK(results({.encoding = Encoding::text, .decimal = true, .raw = true}, &messages) ==
        "255 -16\n\ninfinity A QQ==\n");
  CHECK(messages == std::vector<std::string>{"line 2: file: \"\\x1b"});
}

}  // namespace
}  // namespace gpucrypt
