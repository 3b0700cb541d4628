#include "core/engine/faults.hpp"

namespace gpucrypt {

void Faults::begin() {
  if (any()) faults_.clear();
  faults_.resize(memory_.gpu() == nullptr ? items_.size() : 0);
  summary_ = {};
  on_gpu_ = {};
  gpu_is_ahead_ = false;
  authors_.clear();
  errors_.clear();
  explained_.clear();
  for (const auto& [item, error] : items_.failures()) fail(item, error);
}

Limb Faults::add_author(Explainer explain, std::function<void(std::size_t)> on_remark) {
  authors_.push_back({std::move(explain), std::move(on_remark)});
  return static_cast<Limb>(authors_.size() - 1);
}

Ledger Faults::ledger(bool of_items) {
  if (memory_.gpu() == nullptr) return {of_items ? faults_.data() : nullptr, &summary_};
  if (on_gpu_.summary == nullptr)
    on_gpu_.summary = reinterpret_cast<Summary*>(memory_.zeros(sizeof(Summary)));
  if (on_gpu_.faults == nullptr && of_items) {
    on_gpu_.faults = any() ? memory_.put(faults_.data(), faults_.size())
                           : reinterpret_cast<Fault*>(memory_.zeros(items_.size() * sizeof(Fault)));
  }
  gpu_is_ahead_ = true;
  return {of_items ? on_gpu_.faults : nullptr, on_gpu_.summary};
}

void Faults::settle() {
  if (!std::exchange(gpu_is_ahead_, false)) return;
  const Summary& summary = *memory_.fetch_array(on_gpu_.summary, 1);
  memory_.wait();
  if (summary.any_unsound != 0) throw UnsoundResult();
  summary_.remark = summary.remark;
  if (summary.any_fault == 0 || on_gpu_.faults == nullptr) return;
  const Fault* const faults = memory_.fetch_array(on_gpu_.faults, items_.size());
  memory_.wait();
  summary_.any_fault = 1;
  faults_.assign(faults, faults + items_.size());
}

void Faults::fail(std::size_t item, const ItemError& error) {
  faults_.resize(items_.size());
  faults_[item] = {.reason = Reason::described, .author = errors_.size()};
  errors_.push_back(error);
  summary_.any_fault = 1;
  on_gpu_.faults = nullptr;
}

const ItemError& Faults::error(std::size_t item) {
  const Fault fault = faults_[item];
  if (fault.reason == Reason::described) return errors_[fault.author];
  const Field* const field = fault.slot != Fault::kResult ? fields_[fault.slot] : nullptr;
  if (fault.reason == Reason::unreadable) return errors_.emplace_back(items_.explain(fault, item, *field));

  const ItemError*& known = explained_[std::bit_cast<std::uint64_t>(fault)];
  if (known != nullptr) return *known;
  known = &errors_.emplace_back(
      fault.reason <= Reason::long_integer
          ? items_.explain(fault, item, *field)
          : authors_[fault.author].explain(fault, field != nullptr ? field->name : "result"));
  return *known;
}

void Faults::pass_on_remark() const {
  if (summary_.remark == 0) return;
  const Author& author = authors_[summary_.remark >> kLimbBits];
  if (author.on_remark) author.on_remark(static_cast<Limb>(summary_.remark) - 1);
}

}  // namespace gpucrypt
