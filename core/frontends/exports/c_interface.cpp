// The functions of gpucrypt.h for keys, calls and tables.
#include <nlohmann/json.hpp>

#include "core/frontends/exports/boundary.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names of the C interface
struct gpucrypt_keys {
  std::shared_ptr<const gpucrypt::KeyRing> ring;
  std::string description;
};

struct gpucrypt_call : gpucrypt::Call {
  using Call::Call;
};
// NOLINTEND(readability-identifier-naming)

namespace gpucrypt {
namespace {

static_assert(GPUCRYPT_STATUS_AUDIENCE + 1 == kErrorCodeNames.size(), "gpucrypt.h must name each ErrorCode");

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
