// Decrypted values as fractions: exact decimal text for files, and doubles for the library.
#pragma once

#include "core/command/arguments.hpp"
#include "core/engine/block.hpp"

namespace gpucrypt {

inline constexpr ResultField kFractionResult{"value", Type::text};
inline constexpr ResultField kRealResult{"value", Type::real, sizeof(double)};

class FractionResults {
 public:
  FractionResults(int bits, const Arguments& arguments)
      : bits_(bits), is_text_(arguments.wants(kFractionResult)) {}

  ResultField field() const { return is_text_ ? kFractionResult : kRealResult; }
  /// Makes the block's result of `units`, which are integers on its device.
  void give(Block& block, const Column& units) const;

 private:
  int bits_;
  bool is_text_;
};

}  // namespace gpucrypt
