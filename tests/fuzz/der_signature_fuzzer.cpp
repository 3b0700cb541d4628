// ECDSA signatures as DER: only the one encoding of two numbers is read, and that one always.
#include "core/families/signatures/ecdsa/der_signature.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  for (const std::size_t width : {24, 32, 66}) {
    std::vector<Byte> both(2 * width);
    const ByteSpan r = ByteSpan(both).first(width);
    const ByteSpan s = ByteSpan(both).last(width);
    Buffer der;
    if (read_der_signature(as_bytes(input), r, s)) {
      write_der_signature(r, s, der);
      require(as_text(der.view()) == input, "what is read is canonical");
    }
    if (input.size() < both.size()) continue;
    der.clear();
    write_der_signature(as_bytes(input).first(width), as_bytes(input).subspan(width, width), der);
    require(read_der_signature(der.view(), r, s) && input.starts_with(as_text(both)), "numbers read back");
  }
}

}  // namespace gpucrypt
