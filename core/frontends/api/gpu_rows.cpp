#include "core/frontends/api/gpu_rows.hpp"

#include "core/engine/block_memory.hpp"

namespace gpucrypt {

void copy_from_gpu(Gpu& gpu, const Column& rows, std::size_t count,
                   const std::function<void(std::size_t, std::size_t, const Column&)>& take) {
  constexpr std::size_t kBytesAtOnce = 8 << 20;
  const std::size_t most = divide_up<std::size_t>(kBytesAtOnce, rows.width + 1);
  Meters unread;
  Permits core(1);
  const std::scoped_lock working(core);
  BlockMemory memory(unread, core);
  for (std::size_t first = 0; first < count; first += most) {
    memory.begin(&gpu);
    const std::size_t size = std::min(most, count - first);
    const Column stretch =
        memory.fetch({.data = rows.room(first).data(), .stride = rows.stride, .width = rows.width}, size);
    memory.wait();
    take(first, size, stretch);
  }
  memory.release();
  gpu.wipe();
}

}  // namespace gpucrypt
