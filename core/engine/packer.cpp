#include "core/engine/packer.hpp"

namespace gpucrypt {

void Packer::clear(std::size_t expected_items) {
  notes_.clear();
  computed_.clear();
  groups_.resize(group_of_.size());
  for (Group& group : groups_) {
    group.inputs.clear();
    group.statuses.clear();
  }
  group_of_.clear();
  last_group_ = kNone;
  expected_items_ = expected_items;
}

void Packer::turn_to(const Problem& problem) {
  constexpr std::size_t kMostReserved = 12 << 20;
  const auto [place, is_new] = group_of_.try_emplace(&problem, group_of_.size());
  last_group_ = place->second;
  if (last_group_ == std::ssize(groups_)) groups_.emplace_back();
  Group& group = groups_[last_group_];
  group.problem = &problem;
  // Most blocks have one group, and growing it step by step would copy and wipe it each time.
  if (is_new && last_group_ == 0)
    group.inputs.reserve(std::min(expected_items_ * problem.input_bytes(), kMostReserved));
}

void Packer::undo() {
  if (entry_.group != kNone) groups_[entry_.group].remove_last();
  notes_.truncate(notes_.size() - entry_.note_size);
}

std::size_t Packer::bytes() const {
  std::size_t total = notes_.size();
  for (const Group& group : groups_) {
    if (group.size() > 0)
      total += group.size() * (group.problem->input_bytes() + group.problem->output_bytes());
  }
  return total;
}

}  // namespace gpucrypt
