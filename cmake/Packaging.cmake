# Installs the program with its man page, completions, manual and samples. `cpack` makes a .deb and a tarball.
include(GNUInstallDirs)

set(generated "${PROJECT_BINARY_DIR}/share")
file(MAKE_DIRECTORY "${generated}")

# Installs what `gpucrypt ARGN` prints as `destination`/`name`.
function(install_printed name destination)
  add_custom_command(OUTPUT "${generated}/${name}" COMMAND gpucrypt ${ARGN} > "${generated}/${name}" DEPENDS gpucrypt)
  target_sources(printed_files PRIVATE "${generated}/${name}")
  install(FILES "${generated}/${name}" DESTINATION "${destination}")
endfunction()

add_custom_target(printed_files ALL)
install_printed(gpucrypt.1 "${CMAKE_INSTALL_MANDIR}/man1" manual)
install_printed(gpucrypt "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" completions bash)
install_printed(_gpucrypt "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" completions zsh)
install_printed(gpucrypt.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" completions fish)

install(TARGETS gpucrypt)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC OPTIONAL)
if(CRYPTO_MB_LICENCE)
  install(FILES ${CRYPTO_MB_LICENCE} TYPE DOC RENAME LICENSE.crypto_mb)
endif()
install(DIRECTORY docs samples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The gpucrypt project")
set(CPACK_PACKAGE_DESCRIPTION "RSA, elliptic curves and big integers over streams of JSON records, on NVIDIA GPUs\nor on the CPU.")
set(CPACK_PACKAGE_FILE_NAME "gpucrypt-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
