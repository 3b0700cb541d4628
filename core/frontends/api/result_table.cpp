#include "core/frontends/api/result_table.hpp"

#include <mutex>

namespace gpucrypt {
namespace {

gpucrypt_type public_type(Type type) {
  switch (type) {
    case Type::bytes:
    case Type::message: return GPUCRYPT_BYTES;
    case Type::integer: return GPUCRYPT_INTEGER;
    case Type::boolean:
    case Type::marker: return GPUCRYPT_BOOLEAN;
    case Type::sign: return GPUCRYPT_SIGN;
    default: return GPUCRYPT_TEXT;
  }
}

}  // namespace

std::size_t ResultTable::Part::bytes() const {
  std::size_t total = 0;
  for (const Pending& pending : columns_) total += pending.values.size();
  return total;
}

ResultTable::Stored::Stored(const ResultField& described_by, std::size_t size, bool secret)
    : field(described_by),
      name(field.name),
      data(size * field.width, field.type == Type::marker ? Pages::Use::sparse
                               : secret                   ? Pages::Use::secret
                                                          : Pages::Use::dense),
      offset_pages(field.width == 0 ? (size + 1) * sizeof(std::int64_t) : 0, Pages::Use::dense),
      states(size, Pages::Use::sparse),
      described{name.c_str(),
                public_type(field.type),
                data.data(),
                field.width,
                field.width == 0 ? offsets() : nullptr,
                states.data(),
                0,
                field.zeros_mean_absent ? 1 : 0} {}

ResultTable::ResultTable(std::span<const ResultField> fields, std::size_t size, bool secret,
                         std::function<std::string(std::string_view)> reword)
    : size_(size), statuses_(size, Pages::Use::sparse), reword_(std::move(reword)) {
  for (const ResultField& field : fields) columns_.emplace_back(field, size, secret);
}

// Statuses, states and markers are zero as a rule, and their pages are then never touched.
void ResultTable::write(std::size_t first, const Answers& answers, Part& part) {
  if (part.count_ == 0) part.first_ = first;
  part.count_ += answers.size();
  part.columns_.resize(columns_.size());

  for (std::size_t i = 0; i < answers.size() && answers.any_failed(); ++i) {
    part.failed_ += answers.failed(i) ? 1 : 0;
    if (answers.error(i) == nullptr) continue;
    statuses_.data()[first + i] = static_cast<Byte>(answers.error(i)->code());
    part.errors_.emplace_back(first + i, *answers.error(i));
  }

  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const Stored& column = columns_[c];
    const Answers::Values& strip = answers.columns()[c];
    Part::Pending& pending = part.columns_[c];
    if (column.field.type == Type::marker) {
      for (std::size_t i = 0; i < answers.size(); ++i) {
        if (strip.state(i) == Answers::State::present) column.data.data()[first + i] = 1;
      }
      continue;
    }
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (strip.state(i) == Answers::State::present) continue;
      const bool absent = strip.state(i) == Answers::State::absent;
      column.states.data()[first + i] = absent ? GPUCRYPT_ABSENT : GPUCRYPT_NEGATIVE;
      pending.absent += absent ? 1 : 0;
    }
    if (column.field.width != 0) {
      if (strip.bytes().size() != answers.size() * column.field.width)
        throw std::logic_error("a result is not as wide as its column");
      copy_to(strip.bytes(), column.data.data() + first * column.field.width);
      continue;
    }
    auto end = static_cast<std::int64_t>(pending.values.size());
    for (std::size_t i = 0; i < answers.size(); ++i)
      column.offsets()[first + i + 1] = end += std::ssize(strip[i]);
    pending.values.append(strip.bytes());
  }
}

std::size_t ResultTable::deliver(Part& part) {
  for (std::size_t c = 0; c < part.columns_.size(); ++c) {
    Stored& column = columns_[c];
    Part::Pending& pending = part.columns_[c];
    column.described.absent += std::exchange(pending.absent, 0);
    if (column.field.width != 0) continue;
    pending.start = column.data.size();
    const std::size_t end = pending.start + pending.values.size();
    if (column.data.grows_in_place(end)) {
      column.data.resize(end);
    } else {
      const std::scoped_lock alone(moving_);
      column.data.resize(end);
      column.described.data = column.data.data();
    }
  }
  for (const auto& [index, error] : part.errors_) {
    auto known = messages_.find(std::string_view(error.what()));
    if (known == messages_.end()) known = messages_.emplace(error.what(), reword_(error.what())).first;
    errors_.emplace_back(index, known->second.c_str());
  }
  part.errors_.clear();
  failed_ += std::exchange(part.failed_, 0);
  return part.delivered_ = std::exchange(part.count_, 0);
}

void ResultTable::complete(Part& part) {
  const std::size_t count = std::exchange(part.delivered_, 0);
  for (std::size_t c = 0; c < part.columns_.size() && count > 0; ++c) {
    const Stored& column = columns_[c];
    Part::Pending& pending = part.columns_[c];
    if (column.field.width != 0) continue;
    for (std::size_t i = 1; i <= count; ++i)
      column.offsets()[part.first_ + i] += static_cast<std::int64_t>(pending.start);
    const std::shared_lock staying(moving_);
    copy_to(pending.values.view(), column.data.data() + pending.start);
    pending.values.clear();
  }
}

const char* ResultTable::message(std::size_t index) const {
  const auto found =
      std::ranges::lower_bound(errors_, index, {}, &std::pair<std::size_t, const char*>::first);
  return found != errors_.end() && found->first == index ? found->second : nullptr;
}

}  // namespace gpucrypt
