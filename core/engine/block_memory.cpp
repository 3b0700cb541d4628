#include "core/engine/block_memory.hpp"

#include "core/plumbing/support/idle_cores.hpp"
#include "core/plumbing/support/streaming_copy.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kParcelBytes = 128 << 10;
constexpr std::size_t kMostInParcel = kParcelBytes / 4;

/// Lets another thread have the core for as long as it lasts.
class Resting {
 public:
  explicit Resting(Permits& cores) : cores_(cores) { cores_.unlock(); }
  Resting(const Resting&) = delete;
  Resting& operator=(const Resting&) = delete;
  ~Resting() { cores_.lock(); }

 private:
  Permits& cores_;
};

void copy_to_pinned(ByteView from, Byte* to, Permits& cores) {
  copy_with_idle_cores(cores, from.size(), from.size(), [&](std::size_t first, std::size_t end) {
    copy_streaming(from.subspan(first, end - first), to + first);
  });
}

/// Needs values that lie side by side, or one for all.
std::size_t data_bytes(const Column& column, std::size_t count) {
  if (column.offsets != nullptr) return column.offsets[count];
  return (column.stride == 0 ? 1 : count) * column.width;
}

/// Has `move` take the sizes and the states elsewhere.
template <class Move>
void move_lists(Column& column, std::size_t count, Move move) {
  if (column.sizes != nullptr)
    column.sizes = reinterpret_cast<Limb*>(move(bytes_of<Limb>({column.sizes, count})));
  if (column.states != nullptr)
    column.states = reinterpret_cast<Presence*>(move(bytes_of<Presence>({column.states, count})));
}

}  // namespace

void BlockMemory::begin(Gpu* gpu) {
  release();
  gpu_ = gpu;
  on_host_.clear();
  held_bytes_ = 0;
}

void BlockMemory::release() {
  stream_.reset();
  parcel_ = {};
  has_queued_ = false;
}

Stream& BlockMemory::borrowed() {
  if (!stream_) {
    const Resting resting(cores_);
    stream_ = gpu_->borrow();
  }
  has_queued_ = true;
  return *stream_;
}

Stream& BlockMemory::stream() {
  send_parcel();
  return borrowed();
}

void BlockMemory::send_parcel() {
  const std::size_t start = std::exchange(parcel_.sent, parcel_.used);
  if (start != parcel_.used)
    stream_->upload(parcel_.on_gpu + start, parcel_.pinned + start, parcel_.used - start);
}

template <class Fill>
Byte* BlockMemory::upload(std::size_t size, Fill fill) {
  Stream& stream = borrowed();
  if (size > kMostInParcel) {
    Byte* const pinned = stream.allocate_pinned(size);
    Byte* const on_gpu = stream.allocate(size);
    fill(pinned);
    stream.upload(on_gpu, pinned, size);
    return on_gpu;
  }
  if (parcel_.pinned == nullptr || parcel_.used + size > kParcelBytes) {
    send_parcel();
    parcel_ = {stream.allocate_pinned(kParcelBytes), stream.allocate(kParcelBytes)};
  }
  const std::size_t start = std::exchange(parcel_.used, round_up(parcel_.used + size, sizeof(Quad)));
  fill(parcel_.pinned + start);
  return parcel_.on_gpu + start;
}

Byte* BlockMemory::zeros(std::size_t size) {
  const auto clear = [size](Byte* memory) { std::memset(memory, 0, size); };
  if (gpu_ == nullptr) {
    held_bytes_ += size;
    Byte* const memory = on_host_.take(size);
    clear(memory);
    return memory;
  }
  if (size <= kMostInParcel / 4) return upload(size, clear);
  Byte* const memory = borrowed().allocate(size);
  stream_->fill(memory, 0, size);
  return memory;
}

Byte* BlockMemory::put(ByteView bytes) {
  if (gpu_ == nullptr) return const_cast<Byte*>(bytes.data());
  return upload(bytes.size(), [&](Byte* pinned) { copy_to_pinned(bytes, pinned, cores_); });
}

Column BlockMemory::put(const Column& on_host, std::size_t count) {
  if (gpu_ == nullptr) return on_host;
  Column column = on_host;
  if (column.offsets != nullptr || column.stride == 0 || column.stride == column.width) {
    if (column.data != nullptr) column.data = put({on_host.data, data_bytes(on_host, count)});
  } else {
    column.stride = column.width;
    column.data = upload(count * column.width, [&](Byte* pinned) {
      for (std::size_t item = 0; item < count; ++item) pinned = copy_to(on_host.room(item), pinned);
    });
  }
  if (column.offsets != nullptr) column.offsets = put(on_host.offsets, count + 1);
  move_lists(column, count, [this](ByteView list) { return put(list); });
  return column;
}

Byte* BlockMemory::fetch(const Byte* memory, std::size_t size) {
  if (gpu_ == nullptr) return const_cast<Byte*>(memory);
  Byte* const pinned = stream().allocate_pinned(size);
  stream_->download(pinned, memory, size);
  return pinned;
}

Column BlockMemory::fetch(const Column& column, std::size_t count, bool with_data) {
  if (gpu_ == nullptr) return column;
  Column fetched = column;
  move_lists(fetched, count, [this](ByteView list) { return fetch(list.data(), list.size()); });
  if (!with_data) return fetched;
  if (column.offsets != nullptr) {
    fetched.data = fetch(column.data, column.offsets[count]);
    return fetched;
  }

  // The rows of a caller's array may lie apart, overlap or run backwards.
  const auto apart = static_cast<std::size_t>(std::abs(column.stride));
  const std::size_t step = std::min<std::size_t>(apart, column.width);
  const std::size_t size = (count - 1) * step + column.width;
  const Byte* const lowest = column.room(column.stride < 0 ? count - 1 : 0).data();
  if (apart == step) {
    fetched.data = fetch(lowest, size);
  } else {
    fetched.data = stream().allocate_pinned(size);
    stream_->download_rows(fetched.data, lowest, apart, column.width, count);
  }
  fetched.stride = static_cast<std::int64_t>(step) * (column.stride < 0 ? -1 : 1);
  if (column.stride < 0) fetched.data += size - column.width;
  return fetched;
}

void BlockMemory::wait() {
  if (!has_queued_) return;
  const Resting resting(cores_);
  meters_.add(stream().wait());
  has_queued_ = false;
}

Byte* BlockMemory::keep(ByteView bytes) {
  held_bytes_ += bytes.size();
  Byte* const copy = on_host_.take(bytes.size());
  copy_to(bytes, copy);
  return copy;
}

Column BlockMemory::keep(const Column& fetched, std::size_t count) {
  Column kept = fetched;
  kept.data = keep({fetched.data, data_bytes(fetched, count)});
  move_lists(kept, count, [this](ByteView list) { return keep(list); });
  return kept;
}

}  // namespace gpucrypt
