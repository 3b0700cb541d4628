// The ciphers that seal keys under a passphrase, the old ones included.
//
// These functions throw a JobError for a cipher that OpenSSL lacks, so that an empty result means a wrong
// passphrase. `passphrase` is followed in memory by a NUL.
#pragma once

#include <optional>
#include <string_view>

#include "core/parameters/keys/der.hpp"

namespace gpucrypt {

/// The work of deriving a key from a passphrase, in rounds of a hash or the like.
double rounds_to_unseal(const Der& algorithm);
double rounds_of_pkcs12_mac(const Der& mac);
/// Throws a JobError for more than some seconds' worth. `unseal` calls it too.
void limit_rounds(double rounds);

/// The DER inside `sealed`, given the AlgorithmIdentifier of a scheme of PKCS#5 or PKCS#12.
std::optional<SecretBytes> unseal(const Der& algorithm, ByteView sealed, std::string_view passphrase);

/// The same for PEM's own encryption (RFC 1421), given the line that starts with "DEK-Info: ".
std::optional<SecretBytes> unseal_pem(std::string_view header, ByteView sealed, std::string_view passphrase);

/// Checks the MacData of a PKCS#12 file. Without one, or with a kind that OpenSSL lacks, there is no verdict.
std::optional<bool> pkcs12_mac_fits(const Der& mac, ByteView contents, std::string_view passphrase);

}  // namespace gpucrypt
