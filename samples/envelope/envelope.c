// Wraps data keys under an RSA key and unwraps them again, through the C interface.
//
//   envelope KEY.pem [DEVICE]
//
// One wrapped key is damaged on purpose, to show how a single item fails.
#include <gpucrypt/gpucrypt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { kCount = 1000, kKeyBytes = 32, kDamaged = 7 };

static void check(gpucrypt_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "envelope: %s\n", gpucrypt_error_message(error));
  gpucrypt_error_free(error);
  exit(2);
}

// Runs `command` on kCount values of one width.
static gpucrypt_table* run(const char* command, const gpucrypt_keys* key, const char* device,
                           const char* field, const void* values, size_t width) {
  const gpucrypt_chunk column = {
      .count = kCount, .layout = GPUCRYPT_FIXED, .data = values, .width = width, .stride = (ptrdiff_t)width};
  gpucrypt_call* call = NULL;
  gpucrypt_table* table = NULL;
  check(gpucrypt_call_new(command, &call));
  check(gpucrypt_call_set_keys(call, "key", key));
  check(gpucrypt_call_set_text(call, "device", device));
  check(gpucrypt_call_set_text(call, "label", "data key"));
  check(gpucrypt_call_add_chunk(call, field, &column));
  check(gpucrypt_call_run(call, &table));
  gpucrypt_call_free(call);
  return table;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fputs("usage: envelope KEY.pem [DEVICE]\n", stderr);
    return 2;
  }
  const char* device = argc > 2 ? argv[2] : "auto";
  gpucrypt_keys* key = NULL;
  check(gpucrypt_keys_from_file(argv[1], getenv("PASSPHRASE"), &key));

  static unsigned char data_keys[kCount][kKeyBytes];
  for (size_t i = 0; i < kCount; ++i) {
    if (getentropy(data_keys[i], kKeyBytes) != 0) return 2;
  }

  gpucrypt_table* wrapped = run("rsa_encrypt", key, device, "plaintext", data_keys, kKeyBytes);
  const size_t width = gpucrypt_table_column(wrapped, 0)->width;
  unsigned char* stored = malloc(kCount * width);
  if (stored == NULL) return 2;
  memcpy(stored, gpucrypt_table_column(wrapped, 0)->data, kCount * width);
  stored[(kDamaged + 1) * width - 1] ^= 1;

  gpucrypt_table* opened = run("rsa_decrypt", key, device, "ciphertext", stored, width);
  const gpucrypt_values* plaintexts = gpucrypt_table_column(opened, 0);
  size_t right = 0;
  for (size_t i = 0; i < kCount; ++i) {
    const int status = gpucrypt_table_statuses(opened)[i];
    if (status != 0) {
      printf("item %zu: %s (%s)\n", i, gpucrypt_status_name(status), gpucrypt_table_message(opened, i));
    } else if (plaintexts->offsets[i + 1] - plaintexts->offsets[i] == kKeyBytes) {
      right += memcmp(plaintexts->data + plaintexts->offsets[i], data_keys[i], kKeyBytes) == 0;
    }
  }
  printf("%zu of %d keys came back\n", right, kCount);

  free(stored);
  gpucrypt_table_free(opened);
  gpucrypt_table_free(wrapped);
  gpucrypt_keys_free(key);
  return right == kCount - 1 ? 0 : 1;
}
