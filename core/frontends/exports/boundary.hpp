// What the functions of gpucrypt.h share. No exception leaves them.
#pragma once

#include <mutex>

#include "core/frontends/api/call.hpp"
#include "core/frontends/api/fork_gate.hpp"
#include "core/frontends/api/stack_room.hpp"
#include "core/frontends/api/warm_state.hpp"
#include "gpucrypt/gpucrypt.h"

// NOLINTBEGIN(readability-identifier-naming): the names of the C interface
struct gpucrypt_error {
  std::string message;
  int status = 0;
  std::size_t index = 0;
};

struct gpucrypt_table : gpucrypt::Call::Done {
  mutable std::once_flag has_json{};
  mutable std::string report_json{};
};
// NOLINTEND(readability-identifier-naming)

namespace gpucrypt {

/// The one error that needs no memory.
inline gpucrypt_error out_of_memory{"out of memory"};

/// A message may quote an argument of any length. Its cause is at its start, and its hint at its end.
inline std::string shortened_for_caller(const std::string& message) {
  constexpr std::size_t kKept = 400;
  if (message.size() <= 2 * kKept) return message;
  const auto at_character = [&](std::size_t place) {
    while (place > 0 && (message[place] & 0xC0) == 0x80) --place;
    return place;
  };
  return message.substr(0, at_character(kKept)) + "..." +
         message.substr(std::max(at_character(message.size() - kKept), message.size() - kKept - 3));
}

/// With `call`, a message speaks of that one's keywords.
template <class Action>
gpucrypt_error* guarded(Action action, const Call* call = nullptr) noexcept {
  const ForkGate gate;
  try {
    try {
      ForkGate::require_clean_fork();
      set_up_library();
      action();
      return nullptr;
    } catch (const StoppedByItem& stop) {
      return new gpucrypt_error{stop.what(), static_cast<int>(stop.code), stop.index};
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      return new gpucrypt_error{
          shortened_for_caller(call != nullptr ? call->function().reword(error.what()) : error.what())};
    }
  } catch (...) {
    return &out_of_memory;
  }
}

/// For all that computes.
template <class Action>
gpucrypt_error* guarded_work(Action work, const Call* call = nullptr) noexcept {
  return guarded([&] { with_stack_room(work); }, call);
}

template <class T>
T* given(T* pointer) {
  if (pointer == nullptr) throw JobError("an argument is NULL");
  return pointer;
}

inline ByteView given_bytes(const void* data, std::size_t size) {
  return {static_cast<const Byte*>(size != 0 ? given(data) : data), size};
}

}  // namespace gpucrypt
