// Set intersection in C++, and through it in C.
#include "gpucrypt/psi.hpp"

#include "tests/support/catch.hpp"

TEST_CASE("a party with text and one with integers find what they share") {
  const std::vector<std::string> texts = {" 12", "", "-7", "12", "twelve"};
  const std::vector<std::int32_t> numbers = {5, 12, -7};
  gpucrypt::PsiParty one(texts);
  gpucrypt::PsiParty other(numbers, {.device = "cpu", .threads = 1});
  const gpucrypt::Bytes from_one = one.answer(other.offer());
  const gpucrypt::Bytes from_other = other.answer(one.offer());
  CHECK(one.match(from_other) == std::vector{true, false, true, true, false});
  CHECK(other.match(from_one) == std::vector{false, true, true});

  CHECK_THROWS_WITH(one.match(from_one), mentions("our own answer"));
  CHECK_THROWS_AS(gpucrypt::PsiParty(std::vector<std::string>{"1.79012E+18"}), gpucrypt::BadItem);
}

TEST_CASE("a party in C takes its steps only in order") {
  gpucrypt_psi* party = nullptr;
  CHECK_THROWS_WITH(gpucrypt::throw_if(gpucrypt_psi_new(nullptr, 1, nullptr, nullptr, 0, &party)),
                    mentions("NULL"));
  gpucrypt::throw_if(gpucrypt_psi_new(nullptr, 0, nullptr, nullptr, 0, &party));
  gpucrypt_slice file{};
  CHECK_THROWS_WITH(gpucrypt::throw_if(gpucrypt_psi_answer(party, "", 0, &file)), mentions("no offer yet"));
  gpucrypt_psi_free(party);
}
