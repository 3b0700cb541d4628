// Tables and lists of identifiers, and the rows that are written from them.
#include "core/families/psi/fingerprint.hpp"
#include "core/frontends/formats/identifier_table.hpp"
#include "core/plumbing/text/characters.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

std::vector<psi::Fingerprint> fingerprints_in(const IdentifierTable& table) {
  psi::Fingerprinter rows(psi::Normalization::text, 0);
  table.read(1, [&](const Stretch& stretch, const IdentifierTable::Identifiers& identifier) {
    for (std::size_t i = 0; i < stretch.size(); ++i) rows.add(identifier(i));
  });
  const std::span<const psi::Fingerprint> all = rows.finish();
  return {all.begin(), all.end()};
}

void fuzz_identifiers(std::string_view input, const std::optional<std::string>& column) {
  const MemoryFile file(input);
  const IdentifierTable table({{.path = file.path()}, column});
  table.likely_rows();
  std::vector<psi::Fingerprint> rows = fingerprints_in(table);
  std::vector<Byte> chosen(rows.size());
  std::ranges::transform(rows, chosen.begin(),
                         [](const psi::Fingerprint& row) { return row != psi::Fingerprint{}; });
  std::string written;
  table.copy_rows(chosen, 1, [&](ByteView text) { written += as_text(text); });
  require(std::cmp_greater_equal(count_of(written, '\n'), std::ranges::count(chosen, 1)),
          "each row that is chosen has its line");
}

}  // namespace

void fuzz(std::string_view input) {
  for (const std::optional<std::string>& column : {std::optional<std::string>(), {"id"}, {"email"}}) {
    try {
      fuzz_identifiers(input, column);
    } catch (const JobError& error) {
      require(*error.what() != '\0', "a refusal has its cause");
    }
  }
}

}  // namespace gpucrypt
