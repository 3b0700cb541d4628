#include "core/tools/fieldgen/arithmetic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/tools/fieldgen/carry_chain.hpp"

namespace gpucrypt::fieldgen {
namespace {

constexpr int kFirst = 1;
constexpr int kSecond = 2;

Array limb_array(const char* name, const Layout& layout) { return {name, kLimbBits, layout.limbs}; }
Array byte_array(const char* name, const Layout& layout) { return {name, kByteBits, layout.prime.bytes()}; }

Routine unary(const char* name, const Layout& layout) {
  return {name, {limb_array("out", layout), limb_array("a", layout)}};
}

Routine binary(const char* name, const Layout& layout) {
  return {name, {limb_array("out", layout), limb_array("a", layout), limb_array("b", layout)}};
}

/// Small multiples of input limbs, each computed once, just before its first use.
class Multiples {
 public:
  explicit Multiples(Routine& routine) : routine_(routine) {}

  VariableId of(int array, int index, std::int64_t factor) {
    const VariableId limb = routine_.element(array, index);
    if (factor == 1) return limb;
    const auto [known, is_new] = known_.try_emplace({limb, factor});
    if (is_new) {
      const std::string name = fmt::format("{}{}_{}", routine_.arrays()[array].name, index, factor);
      known->second = routine_.assign(routine_.local(name, kLimbBits), multiple(factor, limb));
    }
    return known->second;
  }

 private:
  Routine& routine_;
  std::map<std::pair<VariableId, std::int64_t>, VariableId> known_;
};

/// What limbs i and j are scaled by before they are multiplied.
struct Factors {
  std::int64_t left;
  std::int64_t right;
};

/// With w(i) = 2^offset(i), w(i) w(j) = 2^misalignment w(i + j), and w(n + c) = k w(c) (mod p).
Factors product_factors(const Layout& layout, int i, int j) {
  return {1 << layout.misalignment(i, j), i + j >= layout.limbs ? layout.prime.k : 1};
}

/// For i < j the term also stands for its mirror image. The 2 goes where it costs the least headroom.
Factors square_factors(const Layout& layout, int i, int j) {
  Factors factors = product_factors(layout, i, j);
  if (i < j) (factors.left > factors.right ? factors.right : factors.left) *= 2;
  return factors;
}

/// The cyclic convolution of two arrays, which are the same for a square: n^2 or n (n + 1) / 2 products.
/// A block's columns stay in registers while every row is added to them.
Routine convolve(Routine routine, const Layout& layout, const Parts& parts, int right_array) {
  const bool squares = right_array == kFirst;
  const std::vector<std::vector<int>> blocks = column_blocks(layout, parts);
  Multiples multiples(routine);
  CarryChain columns(routine, layout);
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    routine.begin_step(
        fmt::format("Column{} {}.", blocks[b].size() > 1 ? "s" : "", fmt::join(blocks[b], ", ")));
    for (const int i : row_order(layout)) {
      for (const int column : blocks[b]) {
        const int j = (column - i + layout.limbs) % layout.limbs;
        if (squares && j < i) continue;
        const Factors factors = squares ? square_factors(layout, i, j) : product_factors(layout, i, j);
        const VariableId left = multiples.of(kFirst, i, factors.left);
        const VariableId right = multiples.of(right_array, j, factors.right);
        columns.add(column, product(left, right));
      }
    }
    if (b + 1 < blocks.size()) columns.carry_below(blocks[b + 1].front());
  }
  columns.finish_into_output();
  return routine;
}

Routine write_add(const Layout& layout) {
  Routine routine = binary("add", layout);
  for (int i = 0; i < layout.limbs; ++i) {
    routine.assign(routine.output(i), routine.element(kFirst, i), copy_of(routine.element(kSecond, i)));
  }
  return routine;
}

Routine write_sub(const Layout& layout) {
  Routine routine = binary("sub", layout);
  routine.begin_step(fmt::format("The constants are the limbs of {}p.", kSubtractionPadding));
  for (int i = 0; i < layout.limbs; ++i) {
    const std::int64_t limb_of_p = (std::int64_t{1} << layout.width(i)) - (i == 0 ? layout.prime.k : 1);
    routine.assign(routine.output(i), routine.element(kFirst, i),
                   complement(kSubtractionPadding * limb_of_p, routine.element(kSecond, i)));
  }
  return routine;
}

Routine write_carry(const Layout& layout) {
  Routine routine = unary("carry", layout);
  CarryChain(routine, layout, kFirst).finish_into_output();
  return routine;
}

/// Cuts the bit string made of `pieces` anew, into the output's elements. Bits left over are dropped.
void repack(Routine& routine, const std::vector<VariableId>& pieces, const std::vector<int>& piece_widths,
            const std::vector<int>& output_widths) {
  const VariableId bits = routine.local("bits", kColumnBits);
  int held = 0;
  std::size_t next = 0;
  for (int i = 0; i < std::ssize(output_widths); ++i) {
    if (i > 0) routine.assign(bits, high_bits(bits, output_widths[i - 1]));
    for (; held < output_widths[i] && next < pieces.size(); held += piece_widths[next++]) {
      routine.assign(bits, next == 0 ? kNoVariable : bits, multiple(std::int64_t{1} << held, pieces[next]));
    }
    routine.assign(routine.output(i), low_bits(bits, output_widths[i]));
    held -= output_widths[i];
  }
}

Routine write_from_bytes(const Layout& layout) {
  Routine routine("from_bytes", {limb_array("out", layout), byte_array("in", layout)});
  std::vector<VariableId> bytes(layout.prime.bytes());
  for (int i = 0; i < layout.prime.bytes(); ++i) bytes[i] = routine.element(kFirst, i);
  repack(routine, bytes, std::vector(bytes.size(), kByteBits), layout.widths());
  return routine;
}

/// For r < 2p, q = (r + k) >> m is 1 if r >= p and else 0, and r - q p = (r + q k) mod 2^m.
void make_canonical(Routine& routine, const Layout& layout, const std::vector<VariableId>& r) {
  const int top = layout.limbs - 1;
  const VariableId q = routine.local("q", kLimbBits);
  routine.begin_step(
      fmt::format("Now r < 2p, so q = (r + {}) >> {} tells whether r >= p.", layout.prime.k, layout.prime.m));
  routine.assign(q, r[0], constant(layout.prime.k));
  for (int i = 0; i <= top; ++i)
    routine.assign(q, i < top ? r[i + 1] : kNoVariable, high_bits(q, layout.width(i)));

  routine.begin_step(fmt::format("Subtract q p: add {} q and drop bit {}.", layout.prime.k, layout.prime.m));
  routine.assign(r[0], r[0], multiple(layout.prime.k, q));
  for (int i = 0; i <= top; ++i) {
    if (i < top) routine.assign(r[i + 1], r[i + 1], high_bits(r[i], layout.width(i)));
    routine.assign(r[i], low_bits(r[i], layout.width(i)));
  }
}

Routine write_to_bytes(const Layout& layout) {
  Routine routine("to_bytes", {byte_array("out", layout), limb_array("a", layout)});
  const std::vector<VariableId> limbs = CarryChain(routine, layout, kFirst).finish();
  make_canonical(routine, layout, limbs);
  routine.begin_step("Cut the limbs into bytes.");
  repack(routine, limbs, layout.widths(), std::vector(layout.prime.bytes(), kByteBits));
  return routine;
}

}  // namespace

Arithmetic write_arithmetic(const Layout& layout, const Parts& parts) {
  return {.mul = convolve(binary("mul", layout), layout, parts, kSecond),
          .sqr = convolve(unary("sqr", layout), layout, parts, kFirst),
          .add = write_add(layout),
          .sub = write_sub(layout),
          .carry = write_carry(layout),
          .from_bytes = write_from_bytes(layout),
          .to_bytes = write_to_bytes(layout)};
}

}  // namespace gpucrypt::fieldgen
