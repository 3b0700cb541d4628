# The arithmetic headers, with the host's stand-in for a warp.
add_library(gpucrypt_target STATIC target/host_hash.cpp target/host_warp.cpp)
target_include_directories(gpucrypt_target PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(gpucrypt_target PRIVATE Boost::context OpenSSL::Crypto)
if(GPUCRYPT_SANITIZERS)
  # A fiber ends without leaving its first frames, which a sanitizer would go on counting as live.
  target_compile_options(gpucrypt_target PRIVATE -fno-sanitize=all)
endif()

add_library(gpucrypt_runtime STATIC runtime/host.cpp runtime/stream.cpp runtime/jit/driver.cpp runtime/jit/nvrtc.cpp)
target_link_libraries(gpucrypt_runtime PUBLIC gpucrypt_target Threads::Threads ${CMAKE_DL_LIBS})

# Each .cu entry file is compiled twice: by the C++ compiler, through a one-line wrapper, and by nvcc.
# The .cpp ones are for the CPU alone.
add_library(gpucrypt_kernels STATIC)
target_link_libraries(gpucrypt_kernels PUBLIC gpucrypt_runtime)
file(GLOB entries CONFIGURE_DEPENDS entries/*.cu)
foreach(entry IN LISTS entries)
  cmake_path(GET entry STEM name)
  file(CONFIGURE OUTPUT host/${name}.cpp
       CONTENT "#include \"kernels/entries/${name}.cu\"  // NOLINT(bugprone-suspicious-include)\n")
  list(APPEND wrappers ${CMAKE_CURRENT_BINARY_DIR}/host/${name}.cpp)
endforeach()
file(GLOB cpu_entries CONFIGURE_DEPENDS entries/*.cpp)
target_sources(gpucrypt_kernels PRIVATE ${wrappers} ${cpu_entries})
# Unrolled, the loops over five words are a fifth faster.
set_source_files_properties(${cpu_entries} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(GPUCRYPT_SANITIZERS MATCHES address)
  # The sanitizers' builds are otherwise unoptimised, which the arithmetic is too slow for. UBSan's checks of
  # pointers would double its time, and AddressSanitizer sees any access that they foretell.
  foreach(target IN ITEMS gpucrypt_runtime gpucrypt_kernels)
    target_compile_options(${target} PRIVATE -O2 -fno-sanitize=null,object-size,pointer-overflow,vptr)
  endforeach()
endif()

if(GPUCRYPT_HAS_CUDA)
  file(GLOB cuda_sources CONFIGURE_DEPENDS runtime/cuda/*.cpp)
  target_sources(gpucrypt_runtime PRIVATE ${cuda_sources})
  target_link_libraries(gpucrypt_runtime PRIVATE CUDA::cudart_static)

  # Only the multipliers on the tensor cores have other code for Hopper.
  file(GLOB on_tensor_cores CONFIGURE_DEPENDS entries/power_comb.cu entries/*rns*.cu entries/*tensor*.cu)
  list(REMOVE_ITEM entries ${on_tensor_cores})
  add_library(gpucrypt_portable_entries OBJECT ${entries})
  target_link_libraries(gpucrypt_portable_entries PRIVATE gpucrypt_target)
  set_target_properties(gpucrypt_portable_entries PROPERTIES UNITY_BUILD OFF)
  translate_from_one_ptx(gpucrypt_portable_entries)

  target_sources(gpucrypt_kernels PRIVATE ${on_tensor_cores} $<TARGET_OBJECTS:gpucrypt_portable_entries>)
  set_source_files_properties(${wrappers} PROPERTIES COMPILE_DEFINITIONS GC_WITH_CUDA)
  target_link_libraries(gpucrypt_kernels PRIVATE CUDA::cudart_static)
else()
  target_sources(gpucrypt_runtime PRIVATE runtime/no_gpu.cpp)
endif()

# An entry's time goes to its own code, so uniting them would gain nothing.
set_target_properties(gpucrypt_kernels gpucrypt_runtime gpucrypt_target PROPERTIES UNITY_BUILD OFF)
