#include "core/families/psi/envelope.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/families/psi/room.hpp"
#include "core/plumbing/files/file.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt::psi {
namespace {

constexpr std::uint32_t kFormatVersion = 1;

struct Description {
  std::string_view magic;
  std::string_view noun;
  std::size_t entry_bytes;
};

/// In the order of `Contents`.
constexpr std::array<Description, 4> kDescriptions = {{{"gpucrypt offer\n", "an offer", 32},
                                                       {"gpucrypt answer\n", "an answer", 16},
                                                       {"gpucrypt party\n", "a party's secret", 1},
                                                       {"gpucrypt places\n", "a party's rows", 4}}};

const Description& description_of(Contents contents) {
  return kDescriptions[static_cast<std::size_t>(contents)];
}

struct StoredHeader {
  std::array<char, 16> magic;
  std::uint32_t version;
  Normalization normalization;
  std::uint64_t count;
  OfferName sender;
  OfferName answered;
};
static_assert(sizeof(StoredHeader) == 64 && std::endian::native == std::endian::little);

constexpr std::string_view kCutShort = "is cut short; have it sent again";
constexpr std::string_view kDamaged = "is damaged; have it sent again, as binary data";

/// Returns less than all of `room` only at the end of the file.
ByteView read_in_order(File& file, ByteSpan room) {
  std::size_t size = 0;
  while (const std::size_t more = size < room.size() ? file.read(room.subspan(size)) : 0) size += more;
  return room.first(size);
}

}  // namespace

std::size_t Header::entry_bytes() const { return description_of(contents).entry_bytes; }

std::size_t Header::file_bytes() const {
  return sizeof(StoredHeader) + count * entry_bytes() + sizeof(Checksum::Value);
}

EnvelopeWriter::EnvelopeWriter(const Header& header, Sink sink) : sink_(std::move(sink)) {
  StoredHeader stored{{}, kFormatVersion, header.normalization, header.count, header.sender, header.answered};
  std::ranges::copy(description_of(header.contents).magic, stored.magic.begin());
  add(bytes_of<StoredHeader>({&stored, 1}));
}

void EnvelopeWriter::add(ByteView entries) {
  checksum_.add(entries);
  sink_(entries);
}

void EnvelopeWriter::finish() { sink_(checksum_.value()); }

Envelope::Envelope(ByteView bytes, Contents wanted, std::string name) : name_(std::move(name)) {
  read_header(bytes, wanted);
  take_entries(bytes);
}

Envelope::Envelope(const std::string& path, Contents wanted, int threads) {
  File file = File::for_reading(path);
  name_ = printable(file.name());
  std::array<Byte, sizeof(StoredHeader)> start{};
  read_header(read_in_order(file, start), wanted);
  const bool is_regular = path != "-" && S_ISREG(file.status().st_mode);
  if (is_regular) require_size(file.status().st_size);
  Room().require(header_.count, name_);

  // One byte more shows a pipe that goes on.
  owned_.emplace(header_.file_bytes() + 1,
                 wanted == Contents::party ? Pages::Use::secret : Pages::Use::dense);
  const ByteSpan room(owned_->data(), owned_->size());
  if (!is_regular) {
    copy_to(start, room.data());
    take_entries(room.first(start.size() + read_in_order(file, room.subspan(start.size())).size()));
    return;
  }
  constexpr std::size_t kPartBytes = 16 * kMebibyte;
  std::atomic<std::size_t> size = 0;
  parallel_for(divide_up(room.size(), kPartBytes), threads, [&](std::size_t part) {
    const ByteSpan rest = room.subspan(part * kPartBytes);
    size += file.read_at(part * kPartBytes, rest.first(std::min(kPartBytes, rest.size())));
  });
  read_header(room, wanted);
  take_entries(room.first(size));
}

void Envelope::refuse(std::string_view fault) const { throw JobError(fmt::format("{} {}", name_, fault)); }

void Envelope::read_header(ByteView start, Contents wanted) {
  const auto fits = [text = as_text(start)](const Description& each) {
    return text.starts_with(each.magic) || each.magic.starts_with(text);
  };
  if (const Description& description = description_of(wanted); !fits(description)) {
    const auto* const other = std::ranges::find_if(kDescriptions, fits);
    refuse(other != kDescriptions.end()
               ? fmt::format("is {}, where {} is needed", other->noun, description.noun)
               : fmt::format("is not {} of gpucrypt's psi, or is damaged", description.noun));
  }
  StoredHeader stored{};
  if (start.size() < sizeof stored) refuse(kCutShort);
  std::memcpy(&stored, start.data(), sizeof stored);
  if (stored.version != kFormatVersion) {
    refuse(fmt::format("is damaged, or has format {} where this release has {}; both parties need the same",
                       stored.version, kFormatVersion));
  }
  if (static_cast<std::size_t>(stored.normalization) >= kNormalizations.size() || stored.count == 0 ||
      stored.count > UINT32_MAX)
    refuse(kDamaged);
  header_ = {wanted, stored.normalization, stored.count, stored.sender, stored.answered};
}

void Envelope::require_size(std::uint64_t size) const {
  if (size != header_.file_bytes()) refuse(size < header_.file_bytes() ? kCutShort : kDamaged);
}

void Envelope::take_entries(ByteView bytes) {
  require_size(bytes.size());
  const ByteView covered = bytes.first(bytes.size() - sizeof(Checksum::Value));
  if (!std::ranges::equal(Checksum().add(covered).value(), bytes.subspan(covered.size()))) refuse(kDamaged);
  bytes_ = bytes;
  entries_ = covered.subspan(sizeof(StoredHeader));
}

}  // namespace gpucrypt::psi
