# Debian 12 has Catch2 2 and Ubuntu 24.04 has Catch2 3; support/catch.hpp hides the difference.
find_package(Catch2 REQUIRED)
add_library(test_main STATIC support/main.cpp)
target_include_directories(test_main PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(test_main PUBLIC Catch2::Catch2 PkgConfig::GMP)
target_compile_definitions(test_main PUBLIC GPUCRYPT_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
target_compile_options(test_main PRIVATE -O0)

# One program for each folder: tests/core/formats becomes test_core_formats. Tests under kernels/ compile the
# arithmetic headers themselves, with GC_VERIFY on; the others link the product as it ships.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
if(NOT GPUCRYPT_HAS_CUDA)
  list(FILTER sources EXCLUDE REGEX "^cuda/")
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  string(REPLACE "/" "_" program "test/${folder}")
  if(NOT TARGET ${program})
    add_executable(${program})
    add_test(NAME ${program} COMMAND ${program})
    if(folder MATCHES "^kernels")
      target_link_libraries(${program} PRIVATE test_main gpucrypt_target OpenSSL::Crypto)
      target_compile_definitions(${program} PRIVATE GC_CHECKED)
      target_compile_options(${program} PRIVATE -O1)
    else()
      target_link_libraries(${program} PRIVATE test_main
        $<IF:$<IN_LIST:${folder},core/engine$<SEMICOLON>core/frontends/formats>,gpucrypt_base,gpucrypt_core>)
      target_compile_options(${program} PRIVATE -O0)
    endif()
  endif()
  target_sources(${program} PRIVATE ${source})
endforeach()
target_link_libraries(test_core_api PRIVATE gpucrypt_host)
if(GPUCRYPT_HAS_CUDA)
  target_link_libraries(test_cuda PRIVATE gpucrypt_host CUDA::cudart_static)
endif()

# One test for each file, so that they share the cores: tests/cli/test_rsa.py becomes test_cli_rsa.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "^test_" "test_cli_" name ${name})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -m pytest -q -rs -p no:cacheprovider "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GPUCRYPT=$<TARGET_FILE:gpucrypt>" TIMEOUT 1800)
endforeach()
# The longest start first.
set_tests_properties(test_core_plans test_cli_listings PROPERTIES COST 100)
# Both install from the build folder.
set_tests_properties(test_cli_library test_cli_packaging PROPERTIES RESOURCE_LOCK install)

# Valgrind cannot run beside a sanitizer, and contracts branch on secrets.
if(NOT GPUCRYPT_SANITIZERS AND NOT GPUCRYPT_CHECKED)
  add_subdirectory(constant_time)
endif()
