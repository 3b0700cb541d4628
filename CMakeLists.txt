cmake_minimum_required(VERSION 3.25)
project(gpucrypt VERSION 0.1.0 DESCRIPTION "Batch public-key cryptography on the GPU" LANGUAGES C CXX)

option(GPUCRYPT_CUDA "Build the GPU kernels if nvcc is found" ON)
option(GPUCRYPT_TESTS "Build the tests" OFF)
option(GPUCRYPT_CHECKED "Check the kernels' contracts (GC_VERIFY) in the host build" OFF)
option(GPUCRYPT_WERROR "Treat warnings as errors" OFF)

include(cmake/Compiler.cmake)
include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(cli)
include(cmake/Packaging.cmake)

if(GPUCRYPT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
