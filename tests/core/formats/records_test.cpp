// From input text to result lines, through the reader, the parser and the writer.
#include <fmt/format.h>
#include <unistd.h>

#include <future>
#include <random>
#include <thread>

#include "core/plumbing/support/hash.hpp"
#include "core/plumbing/support/limits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/echo.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gpucrypt {
namespace {

using namespace std::string_literals;

/// Tells each record as "LINE ID FILE=MESSAGE;" or "LINE ID FILE!CODE;", and then any job error.
class Teller final : public OriginKeeper {
 public:
  std::string tell(InputOptions options, const Portion& portion) {
    if (options.format != InputFormat::lines) options.encoding = Encoding::text;
    const std::string error = echo::read_all(
        options, portion, [this](RecordReader&) -> OriginKeeper& { return *this; },
        [this](const Items& items) {
          for (std::size_t i = 0; i < items.size(); ++i) block_[told_of_block_++].second += outcome(items, i);
        },
        [&](std::uint64_t uncounted) {
          if (portion.exact && block_.size() > portion.items) told_ += "a block that is too large;";
          for (const auto& [line, text] : block_) told_ += fmt::format("{}{};", line + uncounted, text);
          block_.clear();
          told_of_block_ = 0;
        });
    return told_ + error;
  }

 private:
  void keep(Origin origin, std::span<const Kept> kept) override {
    std::string& text = block_.emplace_back(origin.line, "").second;
    for (const Kept& value : kept) text += value.value;
  }

  static std::string outcome(const Items& items, std::size_t index) {
    try {
      std::string told = "=";
      if (const auto hash = echo::value_of(items, index, echo::kListed.hash))
        told += name_of(static_cast<Hash>((*hash)[0]));
      for (const Field& field : {echo::kClaims, echo::kMessage})
        told += as_text(echo::value_of(items, index, field).value_or(ByteView())).substr(0, 40);
      return told;
    } catch (const ItemError& error) {
      return "!"s.append(name_of(error.code()));
    }
  }

  std::string told_;
  std::vector<std::pair<std::uint64_t, std::string>> block_;
  std::size_t told_of_block_ = 0;
};

std::string describe(const InputOptions& options, const Portion& portion) {
  return Teller().tell(options, portion);
}

/// Also checks that neither the size of the blocks nor who reads them makes a difference.
std::string records(std::string_view text, InputOptions options = {}) {
  const ScratchFolder folder;
  options.path = folder.write("input", text);
  std::string told = describe(options, echo::kWhole);
  for (const Portion& portion : {Portion{1, 4 * kMebibyte, true}, Portion{3, 10, true}, echo::kRanges}) {
    CHECK(describe(options, portion) == told);
  }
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
  CHECK(records(" a \r\n\n{}\n", {.format = InputFormat::lines, .encoding = Encoding::text}) ==
        "1= a ;2=;3={};");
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
       {"\xEF\xBB\xBFx\r\n\n\n" + std::string(30, 'b') + "\nc\nd\n \ne", "\xFF\xFEx\0\n\0y\0\n\0z\0"s,
        "id,message\n1,\"a\n2,b\n\"\n\n3,c\n4,\"\n\n\""s}) {
    for (std::uint64_t count = 1; count < 50; count += 1 + count / 8) {
      std::string joined;
      for (std::uint64_t i = 0; i < count; ++i) joined += records(text, {.shard = Shard{i, count}});
      CHECK(joined == records(text));
    }
  }
}

TEST_CASE("ranges keep each record and its line, however the lengths vary") {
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
    const std::string in_order = describe(options, echo::kWhole);
    for (const std::size_t max_records : {2, 7, 64}) CHECK(describe(options, {max_records, 100}) == in_order);
  }
}

TEST_CASE("workers read the ranges of a file at once, and in any order") {
  std::string text;
  for (int i = 0; i < 400; ++i) text += fmt::format("{:08}\n", i);
  const ScratchFolder folder;
  const InputOptions options{.path = folder.write("input", text), .encoding = Encoding::hex};
  RecordReader input(options, echo::kSchema);
  input.start();
  std::deque<BlockReader> readers;
  for (std::size_t held = 1; readers.size() < 8;) {
    held = readers.emplace_back(input).claim({40, 100}).value().held_bytes;
    CHECK((held == 0) == (readers.size() > 1));
  }
  std::vector<std::future<std::size_t>> counts;
  counts.reserve(readers.size());
  for (BlockReader& reader : readers) {
    counts.push_back(std::async(std::launch::async, [&reader] {
      const auto items = std::make_unique<Items>();
      Teller ignored;
      reader.read(*items, echo::kAll, ignored);
      return items->size();
    }));
  }
  CHECK(counts.front().get() == 12);
  for (std::size_t i = 1; i < counts.size(); ++i) CHECK(counts[i].get() == 40);
}

TEST_CASE("a record that has the shape of the one before is checked as closely") {
  const auto after_one = [](std::string_view second) {
    return records(fmt::format(R"({{"id":1,"message":"a","n":"b"}}{}{})", '\n', second)).substr(5);
  };
  CHECK(after_one(R"({"id":20,"message":"c d","n":""})") == "220=c d;");
  CHECK(after_one(R"({"id":2,"message":"\u00e9\"","n":"é"})") == "22=é\";");
  CHECK(after_one(R"({"id":2.5,"message":"c","n":"d"})") == "22.5=c;");
  CHECK(after_one(R"({"id":2,"message":"c","n":"d","text":"e"})") == "22!bad_record;");
  for (const std::string_view broken :
       {R"({"id":02,"message":"c","n":"d"})", R"({"id":,"message":"c","n":"d"})",
        R"({"id":2,"message":"c\","n":"d"})", R"({"id":2,"message":"c","n":"\x"})",
        "{\"id\":2,\"message\":\"\t\",\"n\":\"d\"}", "{\"id\":2,\"message\":\"c\",\"n\":\"\xFF\"}",
        R"({"id":2,"message":"c","n":"d"}x)", R"({"id":2,"message":"c","n":"d)"}) {
    CHECK_THAT(after_one(broken), mentions("!bad_json;"));
  }
}

TEST_CASE("a table's rows are found between quotes, titles and empty rows") {
  CHECK(records("id,message\n1,a\n\n,\n2,\"b,\"\"\n\"\"\"\r\n3,5\" c") == "21=a;52=b,\"\n\";73=5\" c;");
  CHECK(records("sep=;\nThe title;\n\n Message ;ID\na,b;1\nc\nd;2;3\n") ==
        "51=a,b;6!bad_record;72!bad_record;");
  CHECK(records("message\tid\r\"a\nb\"\t1\rc\t2\r") == "21=a\nb;32=c;");
  CHECK(records("message,id\n\"a\"b,1\nmessage,id\n") == "21!bad_record;3id!bad_record;");
  CHECK(records("id,message\n").empty());
  CHECK(records("a\nmessage\nb") == "1=a;2!bad_record;3=b;");
  CHECK_THAT(records("id,body\n7,text\n8,b"), mentions("--field message=COLUMN"));
  CHECK_THAT(records("message,Message\na,b"), mentions("two columns"));
}

TEST_CASE("an unclosed quote ends the job at its line, after the rows before it") {
  CHECK_THAT(records("message,id\na,1\nb,\"2\nc,3\n"), mentions("21=a;line 3: a quote that opens here"));
  CHECK_THAT(records("message,id\n\"a,1\n\"b\",2\n"), mentions("line 2: a quote that opens here"));
  std::string rows;
  while (rows.size() < 2 * kMaxRecordBytes) rows += std::string(1000, 'x') + ",1\n";
  CHECK_THAT(records("message,id\n\"" + rows),
             mentions("line 2: a quote that opens here is not closed within"));
  const std::string longest(kMaxRecordBytes, 'x');
  CHECK(records("message,id\n\"" + longest + longest + "\",1\nb,2") == "2!limit_exceeded;32=b;");
}

TEST_CASE("binary records are taken as they are") {
  const InputOptions binary{.format = InputFormat::binary, .width = 3};
  CHECK(records("\xEF\xBB\xBF\n \rabc", binary) == "1=\xEF\xBB\xBF;2=\n \r;3=abc;");
  CHECK_THAT(records("abcd", binary), mentions("only 1 of its 3 bytes"));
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
    CHECK(describe(pipe.options(), {100, 1000}) == records(text));
  }
}

TEST_CASE("an open pipe hands over what it has, and cancel ends the wait for more") {
  const Pipe pipe;
  const InputOptions options = pipe.options();
  RecordReader reader(options, echo::kSchema);
  TextBlock block;
  pipe.send("a\nb");
  reader.start();
  REQUIRE(reader.read(block, {100, 1000}));
  CHECK((block.size() == 1 && block.starved));
  auto waiting = std::async(std::launch::async, [&] { return reader.read(block, {100, 1000}); });
  reader.cancel();
  CHECK_FALSE(waiting.get());
  pipe.close();
}

}  // namespace
}  // namespace gpucrypt
