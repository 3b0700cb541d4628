/* gpucrypt's C interface: every batch command, on columns in memory. Link gpucrypt::gpucrypt.
 *
 * Make a call, give it options and columns by name, run it, and read its table of results. The names are
 * those of the command line and of its records, with underscores or hyphens; `key_name` is the records'
 * `key`.
 *
 * A function that can fail returns an error, which the caller frees, or else NULL. Strings end in NUL. Any
 * thread may call any function, and calls may run at once; only one may use the same call at a time, but for
 * gpucrypt_call_cancel and gpucrypt_call_progress. Every free function takes NULL too, and wipes any secrets.
 */
#pragma once

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct gpucrypt_error gpucrypt_error;
typedef struct gpucrypt_keys gpucrypt_keys;
typedef struct gpucrypt_call gpucrypt_call;
typedef struct gpucrypt_table gpucrypt_table;
typedef struct gpucrypt_psi gpucrypt_psi;

/* The library */

const char* gpucrypt_version(void);
/** JSON: each command with its fields, results and options. A binding can make its functions from it. */
const char* gpucrypt_commands(void);
/** Moves the oldest warning to `text`, cut to `size` bytes with its NUL. Returns 0 if there is none. */
int gpucrypt_next_warning(char* text, size_t size);
/** Frees the threads, the GPU buffers, the tables and the memory of freed results that calls keep. */
void gpucrypt_release(void);

/* Errors */

/** What became of an item; docs/records.md explains each. Later releases may add more at the end. */
typedef enum gpucrypt_status {
  GPUCRYPT_STATUS_OK,
  GPUCRYPT_STATUS_BAD_JSON,
  GPUCRYPT_STATUS_BAD_RECORD,
  GPUCRYPT_STATUS_MISSING_FIELD,
  GPUCRYPT_STATUS_BAD_ENCODING,
  GPUCRYPT_STATUS_BAD_INTEGER,
  GPUCRYPT_STATUS_BAD_LENGTH,
  GPUCRYPT_STATUS_OUT_OF_RANGE,
  GPUCRYPT_STATUS_LIMIT_EXCEEDED,
  GPUCRYPT_STATUS_UNKNOWN_KEY,
  GPUCRYPT_STATUS_DECRYPTION_FAILED,
  GPUCRYPT_STATUS_BAD_POINT,
  GPUCRYPT_STATUS_NOT_INVERTIBLE,
  GPUCRYPT_STATUS_FILE_ERROR,
  GPUCRYPT_STATUS_NOT_TEXT,
  GPUCRYPT_STATUS_BAD_SIGNATURE,
  GPUCRYPT_STATUS_MALFORMED,
  GPUCRYPT_STATUS_ALGORITHM,
  GPUCRYPT_STATUS_SIGNATURE,
  GPUCRYPT_STATUS_EXPIRED,
  GPUCRYPT_STATUS_NOT_YET_VALID,
  GPUCRYPT_STATUS_ISSUER,
  GPUCRYPT_STATUS_AUDIENCE,
} gpucrypt_status;

const char* gpucrypt_error_message(const gpucrypt_error* error);
/** If an item has stopped a call with `fail_fast`, its gpucrypt_status and index; else 0. */
int gpucrypt_error_status(const gpucrypt_error* error);
size_t gpucrypt_error_index(const gpucrypt_error* error);
void gpucrypt_error_free(gpucrypt_error* error);
/** "ok" for 0, else an error code such as "bad_length". */
const char* gpucrypt_status_name(int status);

/* Keys. `passphrase` may be NULL; nothing is ever asked on a terminal. */

/** A key file in any format that the command line takes, or a folder of them. */
gpucrypt_error* gpucrypt_keys_from_file(const char* path, const char* passphrase, gpucrypt_keys** keys);
/** The contents of such a file. `name` stands for the file's, and may be NULL. */
gpucrypt_error* gpucrypt_keys_from_bytes(const void* contents, size_t size, const char* name,
                                         const char* passphrase, gpucrypt_keys** keys);
gpucrypt_error* gpucrypt_keys_join(const gpucrypt_keys* const* parts, size_t count, gpucrypt_keys** keys);
/** JSON: the name, type and fingerprint of each key, and whether it is private. It lasts as long as `keys`.
 */
const char* gpucrypt_keys_describe(const gpucrypt_keys* keys);
void gpucrypt_keys_free(gpucrypt_keys* keys);

/* Columns */

typedef enum gpucrypt_layout {
  GPUCRYPT_FIXED,     /**< Value i is the `width` bytes at `data` + i * `stride`. */
  GPUCRYPT_OFFSETS32, /**< It is the bytes of `data` from `index`[i] up to `index`[i + 1], which are int32_t,
                       */
  GPUCRYPT_OFFSETS64, /**< or int64_t. */
  GPUCRYPT_SLICES,    /**< It is `index`[i], a gpucrypt_slice. */
  GPUCRYPT_ARROW_VIEWS, /**< It is `index`[i], a binary view of Arrow; `data` is the array of its data
                           buffers. */
  /** It is value `index`[i] of the chunk at `data`, which is borrowed too and has another layout; or null, if
   * there is no such value. An index is unsigned and `width` bytes wide; with none, all are 0. */
  GPUCRYPT_DICTIONARY,
} gpucrypt_layout;

/** How the values of an integer field are written. */
typedef enum gpucrypt_order {
  GPUCRYPT_BIG_ENDIAN,
  GPUCRYPT_LITTLE_ENDIAN,
  GPUCRYPT_SIGNED_LITTLE_ENDIAN, /**< A negative value fails its item, but for Paillier's `value`. */
  /* These two are for Paillier's `value` with `fraction_bits`. */
  GPUCRYPT_FLOATING,     /**< A float or a double, as its width says. */
  GPUCRYPT_DECIMAL_TEXT, /**< As in a file: "-1.25" or "3e-7". */
} gpucrypt_order;

/** One with a size but no data stands for text that has no UTF-8, and fails with "bad_encoding". */
typedef struct gpucrypt_slice {
  const void* data;
  size_t size;
} gpucrypt_slice;

/** Values that a call borrows until it has run. Zero the members that the layout does not use. */
typedef struct gpucrypt_chunk {
  size_t count;
  gpucrypt_layout layout;
  gpucrypt_order order;
  const void* data;
  size_t width;
  ptrdiff_t stride;
  const void* index;
  /** May be NULL. Value i is null, and fails its item, if bit `validity_offset` + i is 0, as in Arrow. */
  const uint8_t* validity;
  size_t validity_offset;
} gpucrypt_chunk;

/** In place of a GPU's index, which is CUDA's. */
#define GPUCRYPT_HOST (-1)

/* Calls */

/** `command` is a batch command, such as "rsa_decrypt" or "bigint_modmul". */
gpucrypt_error* gpucrypt_call_new(const char* command, gpucrypt_call** call);
/** An option, with "true" or "false" for a flag; or a text or an integer, in decimal or 0x hex, for all
 * items. */
gpucrypt_error* gpucrypt_call_set_text(gpucrypt_call* call, const char* name, const char* value);
/** One value for all items, which is copied. An integer is big-endian. */
gpucrypt_error* gpucrypt_call_set_bytes(gpucrypt_call* call, const char* name, const void* value,
                                        size_t size);
/** The keys may be freed before the call. Their tables are kept warm for as long as they last. */
gpucrypt_error* gpucrypt_call_set_keys(gpucrypt_call* call, const char* name, const gpucrypt_keys* keys);
/** Appends to the column of a field. All columns must end up equally long. */
gpucrypt_error* gpucrypt_call_add_chunk(gpucrypt_call* call, const char* name, const gpucrypt_chunk* chunk);
/** The same for a whole column in the memory of a GPU, which has the fixed layout, with any stride, and no
 * nulls. The call then runs on that GPU, after all that is queued on CUDA's default stream, and its results
 * stay there. It is read in aligned words of four bytes, which may reach just beyond its ends. */
gpucrypt_error* gpucrypt_call_add_gpu_chunk(gpucrypt_call* call, const char* name,
                                            const gpucrypt_chunk* chunk, int gpu);
/** An item that fails has its status in the table, and is no error of the call. */
gpucrypt_error* gpucrypt_call_run(gpucrypt_call* call, gpucrypt_table** table);
/** Makes a run of the call, now or later, end soon with an error. */
void gpucrypt_call_cancel(gpucrypt_call* call);
/** The items that the run has finished. */
size_t gpucrypt_call_progress(const gpucrypt_call* call);
void gpucrypt_call_free(gpucrypt_call* call);

/* Results. Every pointer lasts as long as its table. */

typedef enum gpucrypt_type {
  GPUCRYPT_BYTES,
  GPUCRYPT_TEXT,    /**< UTF-8. */
  GPUCRYPT_INTEGER, /**< The magnitude, big-endian. */
  GPUCRYPT_BOOLEAN, /**< One byte, 0 or 1. */
  GPUCRYPT_SIGN,    /**< One int8_t: -1, 0 or 1. */
  GPUCRYPT_DOUBLE,
} gpucrypt_type;

typedef enum gpucrypt_state {
  GPUCRYPT_PRESENT,
  GPUCRYPT_ABSENT, /**< The item has failed, or is the point at infinity. The value is empty or zeros. */
  GPUCRYPT_NEGATIVE,
} gpucrypt_state;

/** Later releases may add members at the end. */
typedef struct gpucrypt_values {
  const char* name;
  gpucrypt_type type;
  const uint8_t* data;
  size_t width;           /**< Of each value, or 0 if they vary. */
  const int64_t* offsets; /**< Only if they vary: one more than there are items. */
  const uint8_t* states;  /**< A gpucrypt_state for each item. */
  size_t absent;          /**< How many of those are GPUCRYPT_ABSENT. */
  int zeros_mean_absent;  /**< Not 0 if no value that is present is all zeros. */
  /** On a GPU, value i starts at `data` + i * `stride`, and `offsets` only say how long it is. */
  size_t stride;
  int gpu; /**< Where `data` is, or GPUCRYPT_HOST. All else is the host's. */
} gpucrypt_values;

size_t gpucrypt_table_size(const gpucrypt_table* table);
size_t gpucrypt_table_columns(const gpucrypt_table* table);
/** In the host's memory, to which it copies values that are on a GPU. NULL beyond the last, or if that fails.
 */
const gpucrypt_values* gpucrypt_table_column(const gpucrypt_table* table, size_t column);
/** The same without a copy. All work on the values has ended. */
const gpucrypt_values* gpucrypt_table_column_in_place(const gpucrypt_table* table, size_t column);
/** A gpucrypt_status for each item: 0 if it has its result. */
const uint8_t* gpucrypt_table_statuses(const gpucrypt_table* table);
/** How many are not 0. An invalid signature is a result. */
size_t gpucrypt_table_failures(const gpucrypt_table* table);
/** Why an item has failed; NULL if it has not. */
const char* gpucrypt_table_message(const gpucrypt_table* table, size_t index);
/** JSON, as --report writes it. */
const char* gpucrypt_table_report(const gpucrypt_table* table);
void gpucrypt_table_free(gpucrypt_table* table);

/* Set intersection. Offers and answers have the bytes of the command's files, and last as long as their
 * party.
 */

/** A party whose identifiers are the values of `count` chunks, which it borrows until it has made its offer.
 * A little-endian chunk has integers, which stand for their decimal digits. `normalize` is "text" or "none";
 * NULL means "text", a NULL `device` "auto", and 0 `threads` all cores. */
gpucrypt_error* gpucrypt_psi_new(const gpucrypt_chunk* chunks, size_t count, const char* normalize,
                                 const char* device, int threads, gpucrypt_psi** party);
/** The error for an identifier that cannot be read has its status and its index. */
gpucrypt_error* gpucrypt_psi_offer(gpucrypt_psi* party, gpucrypt_slice* offer);
gpucrypt_error* gpucrypt_psi_answer(gpucrypt_psi* party, const void* their_offer, size_t size,
                                    gpucrypt_slice* answer);
/** The table has a boolean, `shared`, for each of the party's values. Its report is of all three steps. */
gpucrypt_error* gpucrypt_psi_match(gpucrypt_psi* party, const void* their_answer, size_t size,
                                   gpucrypt_table** table);
/** From any thread, makes an offer or answer that is under way end soon with an error. It can be run again.
 */
void gpucrypt_psi_cancel(gpucrypt_psi* party);
void gpucrypt_psi_free(gpucrypt_psi* party);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
