// The functions of gpucrypt.h. No exception leaves them.
#include <mutex>
#include <nlohmann/json.hpp>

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

struct gpucrypt_keys {
  std::shared_ptr<const gpucrypt::KeyRing> ring;
  std::string description;
};

struct gpucrypt_call : gpucrypt::Call {
  using Call::Call;
};

struct gpucrypt_table : gpucrypt::Call::Done {
  mutable std::once_flag has_json{};
  mutable std::string report_json{};
};
// NOLINTEND(readability-identifier-naming)

namespace gpucrypt {
namespace {

static_assert(GPUCRYPT_STATUS_AUDIENCE + 1 == kErrorCodeNames.size(), "gpucrypt.h must name each ErrorCode");

/// The one error that needs no memory.
gpucrypt_error out_of_memory{"out of memory"};

/// A message may quote an argument of any length. Its cause is at its start, and its hint at its end.
std::string shortened(const std::string& message) {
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
          shortened(call != nullptr ? call->function().reword(error.what()) : error.what())};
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

ByteView given_bytes(const void* data, std::size_t size) {
  return {static_cast<const Byte*>(size != 0 ? given(data) : data), size};
}

Passphrase passphrase_of(const char* text) {
  return Passphrase::given(text != nullptr ? std::optional<std::string_view>(text) : std::nullopt);
}

void hand_over(KeyRing ring, gpucrypt_keys** keys) {
  nlohmann::ordered_json all;
  for (const Key& key : ring.keys()) {
    all.push_back({{"name", key.name},
                   {"type", key.type()},
                   {"private", key.is_private()},
                   {"fingerprint", key.fingerprint()}});
  }
  const std::string description = all.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  gpucrypt_keys*& made = *given(keys);
  made = new gpucrypt_keys{share_keys(std::move(ring)), description};
}

}  // namespace
}  // namespace gpucrypt

using namespace gpucrypt;

const char* gpucrypt_version() { return GPUCRYPT_VERSION; }

const char* gpucrypt_commands() {
  const char* text = nullptr;
  gpucrypt_error_free(guarded([&] { text = describe_functions().c_str(); }));
  return text;
}

int gpucrypt_next_warning(char* text, size_t size) {
  std::optional<std::string> warning;
  gpucrypt_error_free(guarded([&] { warning = WarmState::get().take_warning(); }));
  if (warning && size > 0) text[warning->copy(text, size - 1)] = '\0';
  return warning ? 1 : 0;
}

void gpucrypt_release() {
  gpucrypt_error_free(guarded_work([] { WarmState::get().release(); }));
}

const char* gpucrypt_error_message(const gpucrypt_error* error) { return error->message.c_str(); }
int gpucrypt_error_status(const gpucrypt_error* error) { return error->status; }
size_t gpucrypt_error_index(const gpucrypt_error* error) { return error->index; }

void gpucrypt_error_free(gpucrypt_error* error) {
  if (error != &out_of_memory) delete error;
}

const char* gpucrypt_status_name(int status) {
  return status >= 0 && status < std::ssize(kErrorCodeNames) ? kErrorCodeNames[status].data() : "unknown";
}

gpucrypt_error* gpucrypt_keys_from_file(const char* path, const char* passphrase, gpucrypt_keys** keys) {
  return guarded_work([&] { hand_over(KeyRing({given(path)}, passphrase_of(passphrase)), keys); });
}

gpucrypt_error* gpucrypt_keys_from_bytes(const void* contents, size_t size, const char* name,
                                         const char* passphrase, gpucrypt_keys** keys) {
  return guarded_work([&] {
    hand_over(KeyRing(given_bytes(contents, size), name != nullptr ? name : "key", passphrase_of(passphrase)),
              keys);
  });
}

gpucrypt_error* gpucrypt_keys_join(const gpucrypt_keys* const* parts, size_t count, gpucrypt_keys** keys) {
  return guarded_work([&] {
    if (count == 0) throw JobError("there are no keys to join");
    KeyRing ring = *given(given(parts)[0])->ring;
    for (std::size_t i = 1; i < count; ++i) ring.add(*given(parts[i])->ring);
    hand_over(std::move(ring), keys);
  });
}

const char* gpucrypt_keys_describe(const gpucrypt_keys* keys) { return keys->description.c_str(); }
void gpucrypt_keys_free(gpucrypt_keys* keys) {
  gpucrypt_error_free(guarded([&] { delete keys; }));
}

gpucrypt_error* gpucrypt_call_new(const char* command, gpucrypt_call** call) {
  return guarded([&] {
    gpucrypt_call*& made = *given(call);
    made = new gpucrypt_call(given(command));
  });
}

gpucrypt_error* gpucrypt_call_set_text(gpucrypt_call* call, const char* name, const char* value) {
  return guarded([&] { given(call)->set_text(given(name), given(value)); }, call);
}

gpucrypt_error* gpucrypt_call_set_bytes(gpucrypt_call* call, const char* name, const void* value,
                                        size_t size) {
  return guarded([&] { given(call)->set_bytes(given(name), given_bytes(value, size)); }, call);
}

gpucrypt_error* gpucrypt_call_set_keys(gpucrypt_call* call, const char* name, const gpucrypt_keys* keys) {
  return guarded([&] { given(call)->set_keys(given(name), given(keys)->ring); }, call);
}

gpucrypt_error* gpucrypt_call_add_chunk(gpucrypt_call* call, const char* name, const gpucrypt_chunk* chunk) {
  return guarded([&] { given(call)->add_chunk(given(name), *given(chunk)); }, call);
}

gpucrypt_error* gpucrypt_call_add_gpu_chunk(gpucrypt_call* call, const char* name,
                                            const gpucrypt_chunk* chunk, int gpu) {
  const std::optional<int> index = gpu != GPUCRYPT_HOST ? std::optional(gpu) : std::nullopt;
  return guarded([&] { given(call)->add_chunk(given(name), *given(chunk), index); }, call);
}

gpucrypt_error* gpucrypt_call_run(gpucrypt_call* call, gpucrypt_table** table) {
  return guarded_work(
      [&] {
        gpucrypt_table*& made = *given(table);
        made = new gpucrypt_table{given(call)->run()};
      },
      call);
}

void gpucrypt_call_cancel(gpucrypt_call* call) { call->cancel(); }
size_t gpucrypt_call_progress(const gpucrypt_call* call) { return call->progress(); }
void gpucrypt_call_free(gpucrypt_call* call) {
  gpucrypt_error_free(guarded([&] { delete call; }));
}

size_t gpucrypt_table_size(const gpucrypt_table* table) { return table->table->size(); }
size_t gpucrypt_table_columns(const gpucrypt_table* table) { return table->table->columns(); }

const gpucrypt_values* gpucrypt_table_column(const gpucrypt_table* table, size_t column) {
  const gpucrypt_values* values = gpucrypt_table_column_in_place(table, column);
  if (values == nullptr || values->gpu == GPUCRYPT_HOST) return values;
  values = nullptr;
  gpucrypt_error_free(guarded_work([&] { values = &table->table->values(column); }));
  return values;
}

const gpucrypt_values* gpucrypt_table_column_in_place(const gpucrypt_table* table, size_t column) {
  return column < table->table->columns() ? &table->table->values_in_place(column) : nullptr;
}

const uint8_t* gpucrypt_table_statuses(const gpucrypt_table* table) { return table->table->statuses(); }
size_t gpucrypt_table_failures(const gpucrypt_table* table) { return table->table->errors(); }
const char* gpucrypt_table_message(const gpucrypt_table* table, size_t index) {
  return table->table->message(index);
}
const char* gpucrypt_table_report(const gpucrypt_table* table) {
  gpucrypt_error_free(guarded(
      [&] { std::call_once(table->has_json, [&] { table->report_json = table->report.to_json(); }); }));
  return table->report_json.c_str();
}
void gpucrypt_table_free(gpucrypt_table* table) { delete table; }
