// Ethereum's transactions: one that is accepted has one spelling, and its digest is that of a plain encoder.
#include "core/plumbing/support/integer.hpp"
#include "kernels/codecs/transaction.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

std::string rlp_digits(const Integer& number) {
  std::vector<Byte> digits(number == 0 ? 0 : byte_length(number));
  to_octets(number, digits);
  return std::string(as_text(digits));
}

std::string rlp_of(bool is_list, const std::string& body) {
  if (!is_list && body.size() == 1 && static_cast<Byte>(body[0]) < 0x80) return body;
  const int first = is_list ? 0xC0 : 0x80;
  if (body.size() < 56) return static_cast<char>(first + body.size()) + body;
  const std::string length = rlp_digits(body.size());
  return static_cast<char>(first + 55 + length.size()) + length + body;
}

struct RlpValue {
  bool is_list;
  std::string body;
};

/// Takes any spelling, of bytes that hold whole values.
std::vector<RlpValue> rlp_values(std::string_view bytes) {
  std::vector<RlpValue> values;
  while (!bytes.empty()) {
    const Byte head = bytes[0];
    std::size_t size = head < 0x80 ? 1 : head % 0x40;
    if (head >= 0x80) bytes = bytes.substr(1);
    if (size >= 56) {
      const std::size_t digits = size - 55;
      size = from_octets(as_bytes(bytes.substr(0, digits))).get_ui();
      bytes = bytes.substr(digits);
    }
    values.push_back({head >= 0xC0, std::string(bytes.substr(0, size))});
    bytes = bytes.substr(size);
  }
  return values;
}

std::string rlp_list(const std::vector<RlpValue>& values) {
  std::string body;
  for (const RlpValue& value : values) body += rlp_of(value.is_list, value.body);
  return rlp_of(true, body);
}

}  // namespace

void fuzz(std::string_view input) {
  const Transaction transaction(as_bytes(input));
  if (transaction.flaw != rlp::Flaw::none) return;
  const std::string type(input.substr(0, static_cast<Byte>(input[0]) < 0x80 ? 1 : 0));
  std::vector<RlpValue> fields = rlp_values(rlp_values(input.substr(type.size())).at(0).body);
  require(type + rlp_list(fields) == input, "what is read is canonical");
  if (fields.at(0).is_list) fields = rlp_values(std::string(fields[0].body));
  require(fields.size() == std::array<std::size_t, 5>{9, 11, 12, 14, 13}.at(type.empty() ? 0 : type[0]),
          "it has the fields of its type");
  require(fields.back().body == as_text(transaction.s) && fields.rbegin()[1].body == as_text(transaction.r),
          "it ends in r and s");

  const Integer v = from_octets(as_bytes(fields.rbegin()[2].body));
  Integer parity = type.empty() ? v - 27 : v;
  fields.resize(fields.size() - 3);
  if (type.empty() && v >= 35) {
    parity = (v - 35) % 2;
    fields.insert(fields.end(), {{false, rlp_digits((v - 35) / 2)}, {}, {}});
  }
  require(transaction.parity() == (sgn(parity) >= 0 && parity < 2 ? parity : 2), "v gives the parity");
  require(as_text(transaction.signed_digest().view()) ==
              as_text(digest_of(Hash::keccak256, as_bytes(type + rlp_list(fields))).view()),
          "the digest is that of the signed fields");
}

}  // namespace gpucrypt
