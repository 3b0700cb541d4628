#include "core/engine/dispatcher.hpp"

#include <limits>

#include "core/plumbing/support/log.hpp"

namespace gpucrypt {
namespace {

/// What one launch may take of a GPU's memory. Items that each have their own key are padded to a tile each.
constexpr std::size_t kMostLaunchBytes = 1 << 30;

/// Needs no lanes to exchange anything, so it does without the host's stand-in for a warp.
void run_for_each(const Step& step, Batch batch, std::size_t count) {
  batch.items = batch.capacity = static_cast<int>(count);
  batch.tile_items = std::numeric_limits<int>::max();
  for (int index = 0; index < batch.items; ++index) step.on_host(step.stage.data(), batch, {.index = index});
}

Batch batch_of(Group& group) {
  return {.inputs = group.inputs.data(),
          .outputs = group.outputs.data(),
          .statuses = group.statuses.data(),
          .input_bytes = static_cast<int>(group.problem->input_bytes()),
          .output_bytes = static_cast<int>(group.problem->output_bytes())};
}

Tile stretch_of(Tile tile, std::size_t start, std::size_t most) {
  tile.first += static_cast<Limb>(start);
  tile.count = static_cast<Limb>(std::min(tile.count - start, most));
  return tile;
}

}  // namespace

void Dispatcher::begin(bool careful) {
  careful_ = careful;
  recomputed_before_ = executor_.recomputed();
  round_ = 0;
  uses_.clear();
}

void Dispatcher::end() {
  if (careful_ && executor_.recomputed() == recomputed_before_) executor_.note_failed_check();
  for (const KernelUse& use : uses_) {
    if (use.items != 0) meters_.count(use);
  }
}

void Dispatcher::count_for_library(const Problem& problem, std::size_t items) {
  uses_.push_back({&kernels_.selector.library(problem), {}, false, items, round_});
}

void Dispatcher::run(std::span<const Share> shares, bool of_items) {
  std::vector<Launch> launches;
  for (const Share& share : shares)
    memory_.gpu() != nullptr ? add_leg(share, launches) : run_on_host(share, faults_.ledger(of_items));
  for (Launch& launch : launches) launch_in_pieces(launch, of_items);
  ++round_;
}

void Dispatcher::run_on_host(const Share& share, const Ledger& ledger) {
  const std::size_t size = share.route.problem->input_bytes();
  Tile tile = share.items;
  const TileStage stage{&tile, ledger};
  group_.problem = share.route.problem;
  group_.inputs.resize(tile.count * size);
  fill_with(group_.inputs, 0);
  group_.statuses.resize(tile.count);
  run_for_each(share.route.packing(stage), batch_of(group_), tile.count);

  if (faults_.any()) {
    sound_.clear();
    for (std::size_t place = 0; place < tile.count; ++place) {
      if (ledger.has_failed(tile.item(place))) continue;
      std::memmove(&group_.inputs[sound_.size() * size], &group_.inputs[place * size], size);
      sound_.push_back(static_cast<Limb>(tile.item(place)));
    }
    tile = {tile.codec, sound_.data(), 0, static_cast<Limb>(sound_.size()), tile.author};
    group_.statuses.resize(tile.count);
  }
  if (tile.count == 0) return;

  const Kernel& kernel = executor_.pick(*group_.problem, tile.count, nullptr);
  executor_.run_on_cpu(kernel, group_, round_, uses_);
  run_for_each(share.route.finishing(stage), batch_of(group_), tile.count);
}

void Dispatcher::add_leg(const Share& share, std::vector<Launch>& launches) {
  const Problem& problem = *share.route.problem;
  const Kernel& kernel = executor_.pick(problem, share.items.count, memory_.gpu());
  const Program stepless{.input_bytes = static_cast<int>(problem.input_bytes()),
                         .output_bytes = static_cast<int>(problem.output_bytes())};
  KernelSet::Ready plan{&stepless, nullptr};
  if (!kernel.is_cpu_only()) {
    plan = kernels_.plan(kernel, problem, memory_.gpu());
    uses_.push_back({&kernel, kernels_.selector.tuning(kernel), true, share.items.count, round_});
  }

  Tile on_gpu = share.items;
  on_gpu.codec = memory_.put(share.route.codec);
  if (on_gpu.items != nullptr)
    on_gpu.items = memory_.put(on_gpu.items + std::exchange(on_gpu.first, 0), on_gpu.count);
  auto launch = std::ranges::find_if(launches, [&](const Launch& other) {
    return other.legs.front().share->route.packing == share.route.packing && other.program == *plan.program;
  });
  if (launch == launches.end()) launch = launches.insert(launch, {*plan.program, {}});
  launch->legs.push_back({&share, &kernel, plan.constants, share.items, on_gpu});
}

// A piece that does not fit the GPU's memory is halved, down to one tile.
void Dispatcher::launch_in_pieces(Launch& launch, bool of_items) {
  const Program& program = launch.program;
  const std::size_t tile_items = memory_.stream().tile_items();
  const std::size_t tile_bytes =
      tile_items * (program.input_bytes + program.output_bytes + program.scratch_bytes);
  std::size_t most_tiles = std::max<std::size_t>(kMostLaunchBytes / tile_bytes, 1);

  for (std::span<Leg> left = launch.legs; !left.empty();) {
    std::vector<Leg> piece;
    std::size_t tiles = 0;
    while (piece.size() < left.size() && tiles < most_tiles) {
      Leg& leg = piece.emplace_back(left[piece.size()]);
      leg.on_host = stretch_of(leg.on_host, 0, (most_tiles - tiles) * tile_items);
      leg.on_gpu.count = leg.on_host.count;
      tiles += divide_up<std::size_t>(leg.on_host.count, tile_items);
    }
    try {
      launch_legs(program, piece, of_items);
    } catch (const GpuOutOfMemory&) {
      if (tiles == 1) throw;
      logger().debug("the GPU is short of memory; halving a launch");
      most_tiles = divide_up<std::size_t>(tiles, 2);
      continue;
    }
    left = left.subspan(piece.size() - 1);
    for (Tile* rest : {&left[0].on_host, &left[0].on_gpu})
      *rest = stretch_of(*rest, piece.back().on_host.count, rest->count);
    if (left[0].on_host.count == 0) left = left.subspan(1);
  }
}

const Tile* Dispatcher::put_tiles(std::span<const Leg> legs, Batch& batch) {
  std::vector<Tile> tiles;
  std::vector<const Byte*> constants;
  for (const Leg& leg : legs) {
    for (std::size_t start = 0; start < leg.on_gpu.count; start += batch.tile_items)
      tiles.push_back(stretch_of(leg.on_gpu, start, batch.tile_items));
    constants.resize(tiles.size(), leg.constants);
  }
  batch.tile_constants = memory_.put(constants.data(), constants.size());
  return memory_.put(tiles.data(), tiles.size());
}

void Dispatcher::launch_legs(const Program& program, std::span<const Leg> legs, bool of_items) {
  const auto padded = [tile_items = memory_.stream().tile_items()](std::size_t items) {
    return round_up<std::size_t>(items, tile_items);
  };
  std::size_t items = 0;
  for (const Leg& leg : legs) items = padded(items) + leg.on_gpu.count;
  Batch batch = make_batch(memory_.stream(), program, items);
  const TileStage stage{put_tiles(legs, batch), faults_.ledger(of_items)};
  const Route& route = legs.front().share->route;

  memory_.stream().launch(route.packing(stage), batch);
  for (const Step& step : program.steps) memory_.stream().launch(step, batch);
  if (careful_ || program.steps.empty()) {
    faults_.settle();
    std::size_t slot = 0;
    for (const Leg& leg : legs)
      compute_on_host(leg, batch, std::exchange(slot, slot + padded(leg.on_gpu.count)), of_items);
    faults_.ledger(of_items);
  }
  memory_.stream().launch(route.finishing(stage), batch);
}

/// All items if only the CPU has a kernel for them, and else those that have failed their check.
void Dispatcher::compute_on_host(const Leg& leg, const Batch& batch, std::size_t first_slot, bool of_items) {
  const std::size_t count = leg.on_host.count;
  const std::size_t input_bytes = batch.input_bytes;
  const std::size_t output_bytes = batch.output_bytes;
  const Byte* const inputs = memory_.fetch(batch.inputs + first_slot * input_bytes, count * input_bytes);
  Byte* const outputs = memory_.fetch(batch.outputs + first_slot * output_bytes, count * output_bytes);
  Status* const statuses = memory_.fetch_array(batch.statuses + first_slot, count);
  memory_.wait();

  group_ = {leg.share->route.problem};
  sound_.clear();
  for (Limb place = 0; place < count; ++place) {
    const bool is_done = statuses[place] != Status::unwritten && statuses[place] != Status::check_failed;
    if (is_done || (of_items && faults_.has_failed(leg.on_host.item(place)))) continue;
    copy_to({inputs + place * input_bytes, input_bytes}, group_.add().data());
    group_.statuses.back() = statuses[place];
    sound_.push_back(place);
  }
  if (leg.kernel->is_cpu_only()) {
    executor_.run_on_cpu(*leg.kernel, group_, round_, uses_);
  } else {
    executor_.recompute_failures(*leg.kernel, group_);
  }

  for (std::size_t i = 0; i < sound_.size(); ++i) {
    copy_to(group_.output(i), outputs + sound_[i] * output_bytes);
    statuses[sound_[i]] = group_.statuses[i];
  }
  memory_.stream().upload(batch.outputs + first_slot * output_bytes, outputs, count * output_bytes);
  memory_.stream().upload(batch.statuses + first_slot, statuses, count);
}

void Dispatcher::visit(StepMaker visiting, ByteView visitor, std::size_t count, Limb author) {
  const Tile all{memory_.put(visitor), nullptr, 0, static_cast<Limb>(count), author};
  if (memory_.gpu() == nullptr) return run_for_each(visiting({&all, faults_.ledger()}), {}, count);
  const Batch batch{.tile_items = std::numeric_limits<int>::max(), .items = static_cast<int>(count)};
  const TileStage stage{memory_.put(&all, 1), faults_.ledger()};
  memory_.stream().launch(visiting(stage), batch);
}

}  // namespace gpucrypt
