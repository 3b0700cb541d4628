#include "core/frontends/api/result_table.hpp"

#include "core/frontends/api/gpu_rows.hpp"
#include "core/plumbing/support/idle_cores.hpp"
#include "core/plumbing/support/streaming_copy.hpp"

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
    case Type::real: return GPUCRYPT_DOUBLE;
    default: return GPUCRYPT_TEXT;
  }
}

}  // namespace

std::size_t ResultTable::Part::bytes() const {
  std::size_t total = 0;
  for (const Pending& pending : columns_) total += pending.copy.size();
  return total;
}

bool ResultTable::Part::borrows() const { return std::ranges::any_of(columns_, &Pending::is_borrowed); }

ResultTable::Stored::Stored(const ResultField& described_by, std::size_t size)
    : field(described_by),
      name(field.name),
      data(size * field.width, field.type == Type::marker ? Pages::Use::sparse : Pages::Use::result),
      offset_pages(field.width == 0 ? (size + 1) * sizeof(std::int64_t) : 0, Pages::Use::result),
      states(size, Pages::Use::sparse),
      described{name.c_str(),
                public_type(field.type),
                data.data(),
                field.width,
                field.width == 0 ? offsets() : nullptr,
                states.data(),
                0,
                field.zeros_mean_absent ? 1 : 0,
                field.width,
                GPUCRYPT_HOST} {}

ResultTable::ResultTable(std::span<const ResultField> fields, std::size_t size,
                         std::function<std::string(std::string_view)> reword, std::shared_ptr<Gpu> gpu)
    : size_(size), gpu_(std::move(gpu)), statuses_(size, Pages::Use::sparse), reword_(std::move(reword)) {
  for (const ResultField& field : fields) {
    columns_.emplace_back(field, size);
    row_bytes_ += field.type != Type::marker ? field.width : 0;
  }
  if (!gpu_ || (row_bytes_ == 0 && size != 0)) return;

  // Results of one width lie side by side in a row, so that together they are an array too.
  const std::shared_ptr<Byte> memory = gpu_->allocate_for_caller(size * row_bytes_);
  std::size_t start = 0;
  for (Stored& column : columns_) {
    if (column.field.type == Type::marker || (column.field.width == 0 && size != 0)) continue;
    place_on_gpu(column, memory, std::exchange(start, start + column.field.width), row_bytes_,
                 column.field.width);
  }
}

// A call that was stopped has written only the start of its table.
ResultTable::~ResultTable() {
  for (Stored& column : columns_) {
    column.offset_pages.set_touched((written_ + 1) * sizeof(std::int64_t));
    if (column.field.width != 0 && !column.on_gpu) column.data.set_touched(written_ * column.field.width);
  }
}

void ResultTable::place_on_gpu(Stored& column, const std::shared_ptr<Byte>& memory, std::size_t start,
                               std::size_t stride, std::size_t room) {
  column.on_gpu = memory;
  column.data.set_touched(0);
  column.rows = {.data = memory.get() + start,
                 .stride = static_cast<std::int64_t>(stride),
                 .width = static_cast<Limb>(room)};
  column.described_on_gpu = column.described;
  column.described_on_gpu.data = column.rows.data;
  column.described_on_gpu.stride = stride;
  column.described_on_gpu.gpu = gpu_->info().index;
}

std::optional<Column> ResultTable::rows_on_gpu(std::size_t column, std::size_t first, std::size_t room) {
  if (!gpu_ || columns_.empty() || columns_[column].field.type == Type::marker) return std::nullopt;
  Stored& stored = columns_[column];
  const std::scoped_lock lock(placing_);
  if (!stored.on_gpu) place_on_gpu(stored, gpu_->allocate_for_caller(size_ * room), 0, room, room);
  if (room > stored.rows.width) throw std::logic_error("a result has outgrown its room on the GPU");
  return Column{.data = stored.rows.room(first).data(), .stride = stored.rows.stride};
}

// Statuses, states and markers are zero as a rule, and their pages are then never touched.
void ResultTable::write(std::size_t first, const Answers& answers, Part& part) {
  part.first_ = first;
  part.count_ = answers.size;
  part.columns_.resize(columns_.size());
  {
    const std::scoped_lock lock(placing_);
    written_ = std::max(written_, first + answers.size);
  }

  for (std::size_t i = 0; i < answers.errors.size(); ++i) {
    if (answers.error(i) == nullptr) continue;
    statuses_.data()[first + i] = static_cast<Byte>(answers.error(i)->code());
    part.errors_.emplace_back(first + i, *answers.error(i));
  }
  const Answers::Values* const verdicts = answers.verdicts();
  if (verdicts != nullptr && answers.errors.empty()) {
    part.failed_ = std::count(verdicts->column.data, verdicts->column.data + answers.size, 0);
  } else {
    for (std::size_t i = 0; i < answers.errors.size(); ++i) part.failed_ += answers.failed(i) ? 1 : 0;
  }

  for (std::size_t c = 0; c < columns_.size(); ++c) {
    Stored& column = columns_[c];
    const Answers::Values& values = answers.columns[c];
    if (column.field.type == Type::marker) {
      if (values.column.data == nullptr || any_bits({values.column.data, answers.size}) == 0) continue;
      copy_to({values.column.data, answers.size}, column.data.data() + first);
      continue;
    }
    write_states(column, first, answers, values, part.columns_[c]);
    if (column.field.width == 0) {
      write_varying(column, first, answers, values, part.columns_[c]);
    } else if (!values.stays_on_gpu) {
      write_fixed(column, part, answers, values);
    }
  }
}

void ResultTable::write_states(Stored& column, std::size_t first, const Answers& answers,
                               const Answers::Values& values, Part::Pending& pending) {
  if (answers.errors.empty() && are_all_present(values.column, answers.size)) return;
  for (std::size_t i = 0; i < answers.size; ++i) {
    const Presence state = answers.error(i) != nullptr ? Presence::absent : values.state(i);
    if (state == Presence::present) continue;
    column.states.data()[first + i] = state == Presence::absent ? GPUCRYPT_ABSENT : GPUCRYPT_NEGATIVE;
    pending.absent += state == Presence::absent ? 1 : 0;
  }
}

void ResultTable::write_fixed(Stored& column, const Part& part, const Answers& answers,
                              const Answers::Values& values) {
  const std::size_t width = column.field.width;
  Byte* const rows = column.data.data() + part.first_ * width;
  const auto copy = [&](const auto& of_range) {
    copy_with_idle_cores(part.cores_, answers.size, answers.size * width, of_range);
  };
  if (answers.errors.empty() && !values.column.varies() && values.column.width == width) {
    return copy([&](std::size_t first, std::size_t end) {
      copy_streaming({values.column.data + first * width, (end - first) * width}, rows + first * width);
    });
  }
  const auto has_value = [&](std::size_t i) {
    return answers.error(i) == nullptr && values.state(i) != Presence::absent;
  };
  for (std::size_t i = 0; i < answers.size; ++i) {
    if (has_value(i) && values[i].size() != width)
      throw std::logic_error("a result is not as wide as its column");
  }
  copy([&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (has_value(i)) copy_to(values[i], rows + i * width);
    }
  });
}

// Until `complete`, the offsets count from the part's first value.
void ResultTable::write_varying(Stored& column, std::size_t first, const Answers& answers,
                                const Answers::Values& values, Part::Pending& pending) {
  std::int64_t* const ends = column.offsets() + first + 1;
  const Column& all = values.column;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < answers.size; ++i) {
    if (answers.error(i) == nullptr && all.has(i)) bytes += all[i].size();
    ends[i] = static_cast<std::int64_t>(bytes);
  }
  pending.bytes = bytes;
  pending.values = values.stays_on_gpu || bytes == 0 ? Column{} : all;
  pending.is_packed = pending.values.data != nullptr &&
                      std::cmp_equal(bytes, all.room(answers.size - 1).end() - all.room(0).begin());
  pending.is_borrowed = pending.values.data != nullptr && !values.lasts;
  pending.copy.clear();
}

void ResultTable::pack(const Stored& column, const Part& part, std::size_t count,
                       const Part::Pending& pending, Byte* to) {
  const auto start_of = [ends = column.offsets() + part.first_](std::size_t i) {
    return i == 0 ? 0 : static_cast<std::size_t>(ends[i]);
  };
  copy_with_idle_cores(part.cores_, count, start_of(count), [&](std::size_t first, std::size_t end) {
    const Column& values = pending.values;
    if (pending.is_packed) {
      copy_streaming({values.data + start_of(first), values.data + start_of(end)}, to + start_of(first));
      return;
    }
    for (std::size_t i = first; i < end; ++i)
      copy_to(values.room(i).first(start_of(i + 1) - start_of(i)), to + start_of(i));
  });
}

void ResultTable::copy_borrowed(Part& part) {
  for (std::size_t c = 0; c < part.columns_.size(); ++c) {
    Part::Pending& pending = part.columns_[c];
    if (!std::exchange(pending.is_borrowed, false)) continue;
    pack(columns_[c], part, part.count_, pending, pending.copy.extend(pending.bytes).data());
    pending.values.data = pending.copy.data();
    pending.is_packed = true;
  }
}

std::size_t ResultTable::deliver(Part& part) {
  for (std::size_t c = 0; c < part.columns_.size(); ++c) {
    Stored& column = columns_[c];
    Part::Pending& pending = part.columns_[c];
    const std::scoped_lock lock(placing_);
    column.described_on_gpu.absent = column.described.absent += std::exchange(pending.absent, 0);
    if (column.field.width != 0) continue;
    pending.start = column.data.size();
    const std::size_t end = pending.start + std::exchange(pending.bytes, 0);
    if (column.data.grows_in_place(end)) {
      column.data.resize(end);
    } else {
      const std::scoped_lock alone(moving_);
      column.data.resize(end, (end / (part.first_ + part.count_ + 1) + 2) * size_);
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
    if (pending.values.data != nullptr) {
      const std::shared_lock staying(moving_);
      pack(column, part, count, pending, column.data.data() + pending.start);
      pending.values = {};
      pending.is_borrowed = false;
    }
    for (std::size_t i = 1; i <= count; ++i)
      column.offsets()[part.first_ + i] += static_cast<std::int64_t>(pending.start);
  }
}

const gpucrypt_values& ResultTable::values_in_place(std::size_t column) const {
  const Stored& stored = columns_[column];
  return stored.on_gpu ? stored.described_on_gpu : stored.described;
}

const gpucrypt_values& ResultTable::values(std::size_t column) {
  Stored& stored = columns_[column];
  if (stored.on_gpu) std::call_once(stored.is_copied, [&] { copy_to_host(stored); });
  return stored.described;
}

void ResultTable::copy_to_host(Stored& column) {
  column.data.set_touched(column.data.size());
  const std::size_t width = column.field.width;
  const auto start_of = [&](std::size_t item) {
    return width != 0 ? item * width : static_cast<std::size_t>(column.offsets()[item]);
  };
  copy_from_gpu(*gpu_, column.rows, size_, [&](std::size_t first, std::size_t count, const Column& rows) {
    for (std::size_t item = first; item < first + count; ++item)
      copy_to(rows[item - first].first(start_of(item + 1) - start_of(item)),
              column.data.data() + start_of(item));
  });
}

const char* ResultTable::message(std::size_t index) const {
  const auto found =
      std::ranges::lower_bound(errors_, index, {}, &std::pair<std::size_t, const char*>::first);
  return found != errors_.end() && found->first == index ? found->second : nullptr;
}

}  // namespace gpucrypt
