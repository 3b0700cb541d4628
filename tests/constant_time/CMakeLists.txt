add_library(constant_time_subject OBJECT subject.cpp)
target_link_libraries(constant_time_subject PUBLIC gpucrypt_core)

# The lanes' stacks lie 512 KiB apart; Valgrind must take a move between them for a switch, not a frame.
add_executable(test_taint taint.cpp)
target_link_libraries(test_taint PRIVATE test_main constant_time_subject)
target_compile_options(test_taint PRIVATE -O1)
add_test(NAME test_taint COMMAND valgrind --max-stackframe=262144 --error-limit=no
                                 --log-file=valgrind.log $<TARGET_FILE:test_taint>)
set_tests_properties(test_taint PROPERTIES COST 200)

# The GPU's check needs the Sanitizer API, which comes with compute-sanitizer.
if(GPUCRYPT_HAS_CUDA)
  set(hints "${CUDAToolkit_BIN_DIR}/../compute-sanitizer")
  find_path(SANITIZER_API_INCLUDE sanitizer_patching.h HINTS ${hints} PATH_SUFFIXES include)
  find_library(SANITIZER_API_LIBRARY sanitizer-public HINTS ${hints})
endif()
if(SANITIZER_API_INCLUDE AND SANITIZER_API_LIBRARY)
  add_custom_command(OUTPUT trace_patch.fatbin DEPENDS trace_patch.cu trace.hpp
    COMMAND ${CMAKE_CUDA_COMPILER} --fatbin --compile-as-tools-patch -arch=all-major -I${PROJECT_SOURCE_DIR}
            -I${SANITIZER_API_INCLUDE} ${CMAKE_CURRENT_SOURCE_DIR}/trace_patch.cu -o trace_patch.fatbin)
  add_executable(trace_kernels trace.cpp padding_trial.cu trace_patch.fatbin)
  target_include_directories(trace_kernels SYSTEM PRIVATE ${SANITIZER_API_INCLUDE})
  target_link_libraries(trace_kernels PRIVATE constant_time_subject CUDA::cudart_static ${SANITIZER_API_LIBRARY})
endif()
