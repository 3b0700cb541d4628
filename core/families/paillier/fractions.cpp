#include "core/families/paillier/fractions.hpp"

#include "core/plumbing/text/fraction_text.hpp"
#include "kernels/codecs/reals.hpp"

namespace gpucrypt {

void FractionResults::give(Block& block, const Column& units) const {
  if (!is_text_) {
    return block.visit(
        GivingReals{units, bits_, block.result(0)}, [](const Fault& /*fault*/, std::string_view /*field*/) {
          return ItemError(ErrorCode::out_of_range,
                           "ciphertext: its value is too large for a float; it may be another key's");
        });
  }
  const Column on_host = block.leave_device_with(units, block.size());
  ColumnBuilder& texts = block.builder();
  block.for_each_record([&](const Record& record) {
    const int sign = on_host.state(record.index) == Presence::negative ? -1 : 1;
    texts.build(record.index, [&](Buffer& text) {
      append_fraction(sign * from_octets(on_host[record.index]), bits_, text);
    });
  });
  block.set_result(0, texts);
}

}  // namespace gpucrypt
