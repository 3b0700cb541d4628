/* Calls every generated function on each case from standard input, and writes the results to standard output.
 * Build with LIMBS and BYTES defined; as C++, with the CUDA header included first. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifndef __cplusplus
void fe_mul(uint32_t* out, const uint32_t* a, const uint32_t* b);
void fe_sqr(uint32_t* out, const uint32_t* a);
void fe_add(uint32_t* out, const uint32_t* a, const uint32_t* b);
void fe_sub(uint32_t* out, const uint32_t* a, const uint32_t* b);
void fe_carry(uint32_t* out, const uint32_t* a);
void fe_from_bytes(uint32_t* out, const uint8_t* in);
void fe_to_bytes(uint8_t* out, const uint32_t* a);
#endif

typedef uint32_t Element[LIMBS];

static int get(void* data, size_t size) { return fread(data, size, 1, stdin) == 1; }
static void put(const Element element) { fwrite(element, sizeof(Element), 1, stdout); }

static uint32_t* copy(Element to, const Element from) { return (uint32_t*)memcpy(to, from, sizeof(Element)); }

/* Each function runs into a separate array, and then over each of its operands. */
static void run_binary(void (*function)(uint32_t*, const uint32_t*, const uint32_t*)) {
  Element a, b, out;
  if (!get(a, sizeof a) || !get(b, sizeof b)) return;
  function(out, a, b), put(out);
  function(out, copy(out, a), b), put(out);
  function(out, a, copy(out, b)), put(out);
}

static void run_unary(void (*function)(uint32_t*, const uint32_t*)) {
  Element a, out;
  if (!get(a, sizeof a)) return;
  function(out, a), put(out);
  function(out, copy(out, a)), put(out);
}

int main(void) {
  Element element;
  uint8_t bytes[BYTES];
  for (int command; (command = getchar()) != EOF;) {
    if (command == '*') run_binary(fe_mul);
    if (command == '+') run_binary(fe_add);
    if (command == '-') run_binary(fe_sub);
    if (command == '2') run_unary(fe_sqr);
    if (command == 'c') run_unary(fe_carry);
    if (command == '<' && get(bytes, BYTES)) fe_from_bytes(element, bytes), put(element);
    if (command == '>' && get(element, sizeof element))
      fe_to_bytes(bytes, element), fwrite(bytes, BYTES, 1, stdout);
  }
  return 0;
}
