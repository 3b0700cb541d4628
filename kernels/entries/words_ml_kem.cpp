#include "kernels/ml_kem/one_item.hpp"
#include "kernels/ml_kem/scheme.hpp"
#include "kernels/stage/entry.hpp"
#include "kernels/target/clones.hpp"

namespace gpucrypt::ml_kem {
namespace {

/// The areas of one item. It has its own scratch, and wipes that.
class ItemMemory {
 public:
  ItemMemory(const Layout& layout, const Byte* constants, const Byte* input, Byte* output)
      : layout_(layout), starts_{scratch_, input, output, constants} {}
  ItemMemory(const ItemMemory&) = delete;
  ItemMemory& operator=(const ItemMemory&) = delete;
  ~ItemMemory() {
    explicit_bzero(scratch_, layout_.bytes_in(Place::Area::scratch));
    wipe(own_);
  }

  Cells at(const Place& place) const { return place.within(starts_[static_cast<int>(place.area)]); }

  auto runner() {
    return [this](const auto& step, int parts) { run(step, parts); };
  }

 private:
  static constexpr Layout kLargest{{Parameters::kMostRank}, Task::decapsulate, KeyForm::seed};

  template <class Work>
  GC_FOR_EACH_PROCESSOR void run(const Work& work, int parts) {
    for (int part = 0; part < parts; ++part)
      work(layout_, [this](const Place& place) { return at(place); }, part, {own_, 1, kOwnQuads});
  }

  const Layout& layout_;
  Quad scratch_[kLargest.bytes_in(Place::Area::scratch) / sizeof(Quad)];
  Quad own_[kOwnQuads];
  const void* starts_[4];  ///< In the order of `Place::Area`.
};

}  // namespace

void run_item(const Layout& layout, const Byte* constants, const Byte* input, Byte* output) {
  ItemMemory memory(layout, constants, input, output);
  with_rank(layout.parameters, [&](auto rank) { perform_task<rank()>(layout, memory.runner()); });
}

void prepare_job_key(const Layout& layout, ByteView key, Byte* constants) {
  copy_to(key, constants + (layout.task == Task::decapsulate ? 0 : layout.parameters.vector_bytes()));
  ItemMemory memory(layout, constants, nullptr, nullptr);
  with_rank(layout.parameters, [&](auto rank) { prepare_key<rank()>(layout, memory.runner()); });
}

void expand_seed(Parameters parameters, const Byte* seed, Byte* expanded) {
  const Layout layout(parameters, Task::derive, KeyForm::seed);
  const Layout parts(parameters, Task::decapsulate, KeyForm::expanded);
  ItemMemory memory(layout, nullptr, seed, expanded + parameters.vector_bytes());
  with_rank(parameters, [&](auto rank) { prepare_key<rank()>(layout, memory.runner()); });

  const Vector secret{memory.at(layout.secret_vector)};
  for (int c = 0; c < parameters.rank * kChunks; ++c)
    parts.encoded_secret.within(expanded).put(encode_whole(secret[c / kChunks].chunk(c % kChunks)), c);
  parts.key_hash.within(expanded).put(hash_of(parts.public_key.within(expanded)));
  parts.rejection_seed.within(expanded).put(memory.at(layout.rejection_seed).get<Seed>());
}

}  // namespace gpucrypt::ml_kem

namespace gpucrypt {
GC_ENTRY(ml_kem::ItemStage);
}  // namespace gpucrypt
