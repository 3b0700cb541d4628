// Hex is often valid base64, so a forgotten --encoding may fail no record. This warns of it, once for a job.
#pragma once

#include <cstdint>
#include <mutex>

#include "core/formats/record.hpp"

namespace gpucrypt {

class HexWatch {
 public:
  /// How many of a job's first records to show it.
  static constexpr std::uint64_t kRecords = 8;

  /// Judges by the records seen, if there were fewer.
  ~HexWatch();

  /// Any thread may call it, with the records in any order.
  void see(const Record& record, const Schema& schema);

 private:
  void judge() const;

  std::mutex mutex_;
  std::uint64_t records_ = 0;
  std::size_t digits_ = 0;
  bool all_hex_ = true;
};

}  // namespace gpucrypt
