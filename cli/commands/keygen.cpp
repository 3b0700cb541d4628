// gpucrypt keygen: makes a private key.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "cli/batch.hpp"
#include "core/parameters/keys/new_key.hpp"
#include "core/plumbing/files/output_path.hpp"
#include "core/plumbing/files/whole_file.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/plumbing/support/names.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt::cli {
namespace {

constexpr int kDefaultKeyBits = 3072;

int read_key_bits(const Arguments& arguments, int least, int most) {
  const int bits = static_cast<int>(arguments.number("bits", least, most).value_or(kDefaultKeyBits));
  if (bits % 2 != 0) throw JobError("--bits must be even, since each of the two primes has half of them");
  if (bits < kLeastSafeKeyBits)
    logger().warn("a key of fewer than {} bits is too weak for anything but tests", kLeastSafeKeyBits);
  return bits;
}

SecretBytes new_key(const Arguments& arguments) {
  const std::string type = loose_name(arguments.text("type"));
  if (type == "rsa") return new_rsa_key(read_key_bits(arguments, kMinRsaBits, kMaxRsaBits));
  if (type == "paillier")
    return new_paillier_key(read_key_bits(arguments, kMinPaillierBits, kMaxPaillierBits));

  const Curve* const curve = find_named_curve(type);
  const bool is_scalar = type == "ristretto255";
  const PostQuantumType* const post_quantum = find_post_quantum_type(type);
  if (!is_scalar && post_quantum == nullptr && (curve == nullptr || curve->nid == 0)) {
    throw JobError(
        fmt::format("there are no keys of the type '{:.24}'; 'gpucrypt keygen --help' lists the types",
                    printable(arguments.text("type"))));
  }
  if (arguments.has("bits")) throw JobError("--bits goes with rsa and paillier; other types have one size");
  if (post_quantum != nullptr) return new_post_quantum_key(*post_quantum);
  return is_scalar ? new_ristretto255_scalar() : new_curve_key(*curve);
}

/// Fails if anything has that name, even a link to nowhere, and leaves no part of a file behind.
void create_key_file(const std::string& path, ByteView contents) {
  File file(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
  try {
    file.write(contents);
    file.flush_to_disk();
    file.close();
  } catch (const JobError&) {
    ::unlink(path.c_str());
    throw;
  }
  flush_folder_of(path);
}

int generate_key(const Arguments& arguments) {
  const std::string path = arguments.text("output");
  if (path == "-") {
    print_text(as_text(new_key(arguments)));
    return kSuccess;
  }
  // Finding primes takes a while, so what would fail afterwards is refused first.
  refuse_existing_key_file(path);
  require_writable(path);
  create_key_file(path, new_key(arguments));
  return kSuccess;
}

}  // namespace

Command keygen_command() {
  return {
      .name = "keygen",
      .summary = "Make a private key",
      .details =
          "The types are rsa, paillier, P-192, P-224, P-256, P-384, P-521, secp256k1, brainpoolP256r1,\n"
          "brainpoolP384r1, X25519, Ed25519 and ristretto255, whose key is an integer for --scalar @FILE.\n"
          "'gpucrypt key-info FILE --public pem|jwks' gives the public half.",
      .example = "gpucrypt keygen P-256 -o key.pem",
      .options = {{.name = "type",
                   .kind = Kind::value,
                   .help = "rsa, paillier or a curve's name",
                   .placeholder = "TYPE",
                   .positional = true,
                   .required = true},
                  {.name = "output",
                   .kind = Kind::path,
                   .help = "A new file, which gets mode 0600; - is standard output",
                   .placeholder = "FILE",
                   .letter = 'o',
                   .required = true},
                  {.name = "bits",
                   .kind = Kind::value,
                   .help = "The length of an rsa or paillier key (default: 3072)",
                   .placeholder = "N"}},
      .run = generate_key};
}

}  // namespace gpucrypt::cli
