#include "core/frontends/formats/sources/made_items.hpp"

namespace gpucrypt {

class MadeItems::Reader final : public ItemReader {
 public:
  explicit Reader(MadeItems& source) : source_(source) {}

  std::optional<Claim> claim(const Portion& portion) override {
    first_ = source_.claimed_;
    count_ = std::min(portion.items, source_.count_ - first_);
    if (count_ == 0 || source_.cancelled_) return std::nullopt;
    source_.claimed_ += count_;
    return Claim{.input_bytes = count_};
  }

  bool read(Items& items, const Portion& /*most*/, OriginKeeper& keeper) override {
    items.set_range(first_, count_);
    if (source_.totals_ != nullptr) source_.totals_->read(items);
    for (std::size_t item = 0; item < count_; ++item) keeper.keep({first_ + item + 1}, {});
    count_ = 0;
    return false;
  }

 private:
  MadeItems& source_;
  std::size_t first_ = 0;
  std::size_t count_ = 0;
};

std::uint64_t MadeItems::skip(std::uint64_t records) {
  if (records > count_) refuse_surplus_results();
  return claimed_ = records;
}

std::unique_ptr<ItemReader> MadeItems::make_reader() { return std::make_unique<Reader>(*this); }

}  // namespace gpucrypt
