// The codec that recovers the senders of Ethereum transactions.
#pragma once

#include "kernels/codecs/ecdsa.hpp"
#include "kernels/codecs/transaction.hpp"

namespace gpucrypt {

/// Its signatures are whole transactions. The fault for a flawed one is `wrong_prefix`, with the flaw as its
/// detail.
struct RecoveringSenders : Recovering {
  GC_HD void pack(Item& item, ByteSpan input) const {
    const int slot = columns.signatures.slot;
    const Transaction transaction(item.bytes(columns.signatures));
    if (transaction.flaw != rlp::Flaw::none)
      return item.refuse(Reason::wrong_prefix, slot, static_cast<std::size_t>(transaction.flaw));
    put_signature(transaction.r, transaction.s, input);
    rest_of(input)[0] = transaction.parity();
    if (transaction.parity() == kNoParity) item.refuse(Reason::wrong_form, slot);
    if (has_refused_s(input)) item.refuse(Reason::high_s, slot);
    put_digest(transaction.signed_digest(), input);
  }
};

}  // namespace gpucrypt
