/* Takes secrets through the C interface and frees everything, so that a dump of the heap shows what was not
 * wiped. Arguments: a private RSA key. Standard input: 32 secret bytes. */
#include <gpucrypt/gpucrypt.h>
#include <stdlib.h>
#include <unistd.h>

static void check(const gpucrypt_error* error) {
  if (error != NULL) abort();
}

static gpucrypt_table* run(gpucrypt_call* call) {
  gpucrypt_table* table = NULL;
  check(gpucrypt_call_set_text(call, "fail_fast", "true"));
  check(gpucrypt_call_run(call, &table));
  gpucrypt_call_free(call);
  return table;
}

int main(int argc, char** argv) {
  unsigned char secret[32];
  gpucrypt_keys* key = NULL;
  gpucrypt_call* call = NULL;
  if (argc != 2 || read(0, secret, sizeof secret) != sizeof secret) return 2;
  check(gpucrypt_keys_from_file(argv[1], NULL, &key));

  for (int i = 0; i < 2; ++i) {
    check(gpucrypt_call_new("modexp", &call));
    check(gpucrypt_call_set_text(call, "kernel", i == 0 ? "library" : "m-ary"));
    check(gpucrypt_call_set_text(call, "base", "3"));
    check(gpucrypt_call_set_text(call, "modulus", "1000003"));
    check(gpucrypt_call_set_bytes(call, "exponent", secret, sizeof secret));
    gpucrypt_table_free(run(call));
  }

  check(gpucrypt_call_new("ecmul", &call));
  check(gpucrypt_call_set_text(call, "curve", "P-256"));
  check(gpucrypt_call_set_bytes(call, "scalar", secret, sizeof secret));
  gpucrypt_table_free(run(call));

  check(gpucrypt_call_new("rsa_encrypt", &call));
  check(gpucrypt_call_set_keys(call, "key", key));
  check(gpucrypt_call_set_bytes(call, "plaintext", secret, sizeof secret));
  gpucrypt_table* wrapped = run(call);
  const gpucrypt_values* ciphertext = gpucrypt_table_column(wrapped, 0);
  check(gpucrypt_call_new("rsa_decrypt", &call));
  check(gpucrypt_call_set_keys(call, "key", key));
  check(gpucrypt_call_set_bytes(call, "ciphertext", ciphertext->data, ciphertext->width));
  gpucrypt_table_free(run(call));
  gpucrypt_table_free(wrapped);
  gpucrypt_keys_free(key);
  return 0;
}
