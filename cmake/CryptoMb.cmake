# Intel's crypto_mb, if it is there: where scripts/install-dependencies puts it, or under the prefix that the
# environment names as CRYPTO_MB_ROOT. Whether the processor can run it is found out at run time.
if(NOT GPUCRYPT_CRYPTO_MB OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()

# The glob makes the next build look again once the script has fetched it.
file(GLOB fetched CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/build/crypto-mb/lib/libcrypto_mb.a")
set(roots ENV CRYPTO_MB_ROOT "${PROJECT_SOURCE_DIR}/build/crypto-mb")
find_library(CRYPTO_MB_ARCHIVE libcrypto_mb.a HINTS ${roots} PATH_SUFFIXES lib NO_DEFAULT_PATH NO_CACHE)
find_path(CRYPTO_MB_HEADERS crypto_mb/exp.h HINTS ${roots} PATH_SUFFIXES include/aggregator NO_DEFAULT_PATH NO_CACHE)
if(NOT CRYPTO_MB_ARCHIVE OR NOT CRYPTO_MB_HEADERS)
  message(STATUS "Intel's crypto_mb was not found; OpenSSL and libsodium will do its work")
  return()
endif()

message(STATUS "Found crypto_mb: ${CRYPTO_MB_ARCHIVE}")
set(GPUCRYPT_HAS_CRYPTO_MB ON)
# The same packages have the rest of Intel's IPP Cryptography, which judges the lattice schemes.
find_library(IPP_ARCHIVE libippcp.a HINTS ${roots} PATH_SUFFIXES lib NO_DEFAULT_PATH NO_CACHE)
find_path(IPP_HEADERS ippcpdefs.h HINTS ${roots} PATH_SUFFIXES include NO_DEFAULT_PATH NO_CACHE)
cmake_path(GET CRYPTO_MB_ARCHIVE PARENT_PATH folder)
file(GLOB CRYPTO_MB_LICENCE "${folder}/python*/site-packages/ipp_crypto_static-*.dist-info/LICENSE.txt")
