# The package for find_package(gpucrypt): the host library and the header-only device arithmetic.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# scripts/run builds the program alone, so an installation first builds the rest.
install(CODE "execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\"
  --target gpucrypt_host printed_files COMMAND_ERROR_IS_FATAL ANY)")

# Shared, with everything but the public functions hidden, so that users need none of our dependencies' headers.
file(GLOB api_sources CONFIGURE_DEPENDS core/frontends/exports/*.cpp)
add_library(gpucrypt_host SHARED ${api_sources})
unite_by_folder(gpucrypt_host)
target_compile_definitions(gpucrypt_host PRIVATE GPUCRYPT_VERSION="${PROJECT_VERSION}")
target_include_directories(gpucrypt_host
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(gpucrypt_host PUBLIC cxx_std_20)
# It has its own copy of GMP, which it can make wipe freed memory without touching its caller's.
find_library(GMP_ARCHIVE libgmp.a HINTS ${GMP_LIBRARY_DIRS} REQUIRED)
set_target_properties(gpucrypt_host PROPERTIES OWN_GMP ${GMP_ARCHIVE})
target_link_libraries(gpucrypt_host PRIVATE gpucrypt_core)
target_link_options(gpucrypt_host PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/core/frontends/exports/exports.map"
  "LINKER:--wrap=stderr" "LINKER:--as-needed" "LINKER:-z,nodelete")  # its idle threads outlast a dlclose
if(NOT GPUCRYPT_SANITIZERS)  # whose runtime the program brings
  target_link_options(gpucrypt_host PRIVATE "LINKER:--no-undefined")
endif()
set_target_properties(gpucrypt_host PROPERTIES
  OUTPUT_NAME gpucrypt EXPORT_NAME gpucrypt SOVERSION 1 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(gpucrypt_device INTERFACE)
target_include_directories(gpucrypt_device INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(gpucrypt_device INTERFACE cxx_std_20)
set_target_properties(gpucrypt_device PROPERTIES EXPORT_NAME device)

# Installs `header` and all that it includes. Those under kernels/ go to gpucrypt/detail/, out of users' way.
function(install_header header)
  get_property(installed GLOBAL PROPERTY GPUCRYPT_INSTALLED_HEADERS)
  if(header IN_LIST installed)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY GPUCRYPT_INSTALLED_HEADERS ${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})

  file(READ ${header} text)
  string(REGEX MATCHALL "#include \"kernels/[^\"]+" includes "${text}")
  string(REPLACE "#include \"kernels/" "#include \"gpucrypt/detail/" text "${text}")
  string(REGEX REPLACE "^kernels/" "include/gpucrypt/detail/" copy ${header})
  file(WRITE "${PROJECT_BINARY_DIR}/${copy}" "${text}")

  list(TRANSFORM includes REPLACE "#include \"" "")
  foreach(included IN LISTS includes)
    install_header(${included})
  endforeach()
endfunction()

file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/include")
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/gpucrypt/*)
foreach(header IN LISTS public_headers)
  install_header(${header})
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gpucrypt")
install(TARGETS gpucrypt_host gpucrypt_device EXPORT gpucrypt)
install(EXPORT gpucrypt NAMESPACE gpucrypt:: FILE gpucryptConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(gpucryptConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/gpucryptConfigVersion.cmake" DESTINATION "${package_folder}")

# The same for pkg-config. Its paths are relative to the file, since `cmake --install` may choose another prefix.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}"
  OUTPUT_VARIABLE headers_from_library)
file(CONFIGURE OUTPUT gpucrypt.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${libdir}/@headers_from_library@

Name: gpucrypt
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Libs: -L${libdir} -lgpucrypt
Cflags: -I${includedir}
]])
install(FILES "${PROJECT_BINARY_DIR}/gpucrypt.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
