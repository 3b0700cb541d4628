// Adds up 32-bit integers under Paillier's encryption.
//
//     seq -50 100 | paillier KEY.json [DEVICE]
#include <gpucrypt/commands.hpp>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace {

std::vector<std::int32_t> read_integers() {
  std::vector<std::int32_t> values;
  for (std::int32_t value = 0; !(std::cin >> std::ws).eof(); values.push_back(value)) {
    if (!(std::cin >> value)) throw std::runtime_error("the input has something other than 32-bit integers");
  }
  return values;
}

/// A table has the magnitude of an integer, big-endian, and its sign apart.
std::int64_t first_integer(const gpucrypt::Table& table) {
  std::int64_t magnitude = 0;
  for (const std::uint8_t byte : table.magnitude(0).last(sizeof magnitude)) magnitude = magnitude << 8 | byte;
  return table.is_negative(0) ? -magnitude : magnitude;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: paillier KEY.json [DEVICE]");
  const gpucrypt::Argument key("key", gpucrypt::Keys::from_file(argv[1]));
  const gpucrypt::Argument device("device", argc > 2 ? argv[2] : "auto");
  const std::vector<std::int32_t> values = read_integers();

  // Only the last step needs the private half of the key.
  const gpucrypt::Table sealed = gpucrypt::paillier_encrypt(values, {key, device});
  const gpucrypt::Table sum = gpucrypt::paillier_sum(sealed.column(), {key, device});
  std::cout << first_integer(gpucrypt::paillier_decrypt(sum.column(), {key, device})) << '\n';
} catch (const std::runtime_error& error) {
  std::cerr << "paillier: " << error.what() << '\n';
  return 1;
}
