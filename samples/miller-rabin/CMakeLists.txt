cmake_minimum_required(VERSION 3.25)
project(miller-rabin LANGUAGES CXX)

find_package(gpucrypt 0.1 REQUIRED)
find_package(CUDAToolkit 12 QUIET)

add_executable(miller-rabin miller_rabin.cu)
target_link_libraries(miller-rabin PRIVATE gpucrypt::device)

if(CUDAToolkit_FOUND)
  set(CMAKE_CUDA_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}" CACHE FILEPATH "CUDA compiler")
  enable_language(CUDA)
  # CMake 3.25.1, as in Debian 12, does not know this flag.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set_target_properties(miller-rabin PROPERTIES CUDA_STANDARD 20 CUDA_ARCHITECTURES 80)
else()
  set_source_files_properties(miller_rabin.cu PROPERTIES LANGUAGE CXX)
endif()
