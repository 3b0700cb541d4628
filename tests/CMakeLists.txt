# Debian 12 has Catch2 2 and Ubuntu 24.04 has Catch2 3; support/catch.hpp hides the difference.
find_package(Catch2 REQUIRED)
add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(test_main PUBLIC Catch2::Catch2 PkgConfig::GMP)
target_compile_definitions(test_main PUBLIC GPUCRYPT_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
target_compile_options(test_main PUBLIC -O1)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -O0)

# One program for each folder: tests/core/io becomes test_core_io. Tests under kernels/ compile the
# arithmetic headers themselves, with GC_VERIFY on; the others link the product as it ships.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  string(REPLACE "/" "_" program "test/${folder}")
  if(NOT TARGET ${program})
    add_executable(${program})
    add_test(NAME ${program} COMMAND ${program})
    if(folder MATCHES "^kernels")
      target_link_libraries(${program} PRIVATE test_main gpucrypt_target OpenSSL::Crypto)
      target_compile_definitions(${program} PRIVATE GC_CHECKED)
    else()
      target_link_libraries(${program} PRIVATE test_main gpucrypt_core)
    endif()
  endif()
  target_sources(${program} PRIVATE ${source})
endforeach()
target_link_libraries(test_core_api PRIVATE gpucrypt_host)

add_test(NAME test_cli COMMAND /usr/bin/python3 -m pytest -q -rs -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set_tests_properties(test_cli PROPERTIES ENVIRONMENT "GPUCRYPT=$<TARGET_FILE:gpucrypt>" TIMEOUT 1800)

# Valgrind cannot run beside a sanitizer, and contracts branch on secrets.
if(NOT GPUCRYPT_SANITIZERS AND NOT GPUCRYPT_CHECKED)
  add_subdirectory(constant_time)
endif()
