// ECDSA signatures as DER: only the one encoding of two numbers is read, and that one always.
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/der_numbers.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  for (const std::size_t width : {24, 32, 66}) {
    std::vector<Byte> both(2 * width);
    const ByteSpan r = ByteSpan(both).first(width);
    const ByteSpan s = ByteSpan(both).last(width);
    if (test::read_der(as_bytes(input), r, s))
      require(as_text(test::der_of(r, s)) == input, "what is read is canonical");
    if (input.size() < both.size()) continue;
    const std::vector<Byte> der =
        test::der_of(as_bytes(input).first(width), as_bytes(input).subspan(width, width));
    require(test::read_der(der, r, s) && input.starts_with(as_text(both)), "numbers read back");
  }
}

}  // namespace gpucrypt
