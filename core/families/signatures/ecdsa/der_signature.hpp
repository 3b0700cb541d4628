// ECDSA signatures as DER: a SEQUENCE of the two INTEGERs r and s.
#pragma once

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

/// Appends the encoding of two big-endian numbers of at most 66 bytes.
void write_der_signature(ByteView r, ByteView s, Buffer& der);

/// Fills `r` and `s`, big-endian. False unless `der` is exactly what `write_der_signature` would write for
/// two numbers that fit.
bool read_der_signature(ByteView der, ByteSpan r, ByteSpan s);

}  // namespace gpucrypt
