# Each NAME_fuzzer.cpp becomes the libFuzzer program fuzz_NAME, seeded from seeds/NAME. See scripts/fuzz.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)

# An ordinary build only keeps them compiling.
if(NOT GPUCRYPT_FUZZ)
  add_library(fuzzer_objects OBJECT ${fuzzers})
  target_link_libraries(fuzzer_objects PRIVATE gpucrypt_core)
  target_compile_options(fuzzer_objects PRIVATE -O0)
  set_target_properties(fuzzer_objects PROPERTIES UNITY_BUILD OFF)
  return()
endif()

target_compile_options(gpucrypt_base PRIVATE -fsanitize=fuzzer-no-link)
target_compile_options(gpucrypt_core PRIVATE -fsanitize=fuzzer-no-link)
add_custom_target(fuzzers)
foreach(source IN LISTS fuzzers)
  string(REGEX REPLACE ".*/(.*)_fuzzer.cpp" "fuzz_\\1" program "${source}")
  add_executable(${program} "${source}")
  target_compile_options(${program} PRIVATE -fsanitize=fuzzer)
  target_link_options(${program} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${program} PRIVATE gpucrypt_core)
  add_dependencies(fuzzers ${program})
endforeach()
