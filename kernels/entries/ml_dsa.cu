#include "kernels/ml_dsa/signing_stages.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(ml_dsa::DrawMatrix);
GC_ENTRY(ml_dsa::ByWarps<ml_dsa::PrepareVectors>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::StartKeys>);
GC_ENTRY(ml_dsa::ByWarps<ml_dsa::DeriveT>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::FinishKeys>);
GC_ENTRY(ml_dsa::StartSigning);
GC_ENTRY(ml_dsa::DrawMasks);
GC_ENTRY(ml_dsa::ByWarps<ml_dsa::Commit>);
GC_ENTRY(ml_dsa::DrawChallenges);
GC_ENTRY(ml_dsa::ByWarps<ml_dsa::Respond>);
GC_ENTRY(ml_dsa::FinishSigning);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::ReadSignature>);
GC_ENTRY(ml_dsa::ByWarps<ml_dsa::RecoverCommitment>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::GiveVerdict>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::CheckSignature>);
}  // namespace gpucrypt
