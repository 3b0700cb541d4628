# The Python package. The build lays it out in python/gpucrypt, from where it can be imported; pip installs it.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# nanobind builds for the stable ABI where this target is, which CMake 3.25 lacks. On Linux the two are alike.
add_library(Python::SABIModule ALIAS Python::Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

set(package "${CMAKE_CURRENT_BINARY_DIR}/gpucrypt")
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(gpucrypt_native STABLE_ABI NB_DOMAIN gpucrypt NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(gpucrypt_native PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(gpucrypt_native PRIVATE gpucrypt_host)
set_target_properties(gpucrypt_native PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "$ORIGIN")
unite_by_folder(gpucrypt_native)

# nanobind's own sources are not ours to lint.
get_directory_property(nanobind_library BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM nanobind_library gpucrypt_native)
set_target_properties(${nanobind_library} PROPERTIES
  EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(${nanobind_library} PRIVATE -w)

file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS gpucrypt/*.py gpucrypt/*.pyi gpucrypt/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK "${module}" "${package}/${name}" SYMBOLIC)
endforeach()

add_custom_command(OUTPUT "${package}/_commands.pyi"
  COMMAND ${CMAKE_COMMAND} -E env "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}"
    "${Python_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/tools/write_stubs.py" "${package}/_commands.pyi"
  DEPENDS gpucrypt_native gpucrypt_host tools/write_stubs.py ${modules})
add_custom_target(gpucrypt_python ALL DEPENDS "${package}/_commands.pyi" gpucrypt)

if(SKBUILD)
  install(TARGETS gpucrypt_native gpucrypt DESTINATION gpucrypt COMPONENT python)
  install(TARGETS gpucrypt_host LIBRARY DESTINATION gpucrypt COMPONENT python NAMELINK_SKIP)
  install(FILES "${package}/_commands.pyi" DESTINATION gpucrypt COMPONENT python)
  include(../cmake/Licences.cmake)
else()
  file(CREATE_LINK "${PROJECT_BINARY_DIR}/gpucrypt" "${package}/gpucrypt" SYMBOLIC)
endif()
