// The codec of Ethereum's transactions.
#include "kernels/codecs/senders.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_CODEC(RecoveringSenders);

}  // namespace gpucrypt
