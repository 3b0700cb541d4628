# Puts into the wheel the licence of everything that it carries, from the packages that it was built with.

# Installs the first file that matches one of the patterns ARGN.
function(install_licence name)
  file(GLOB found ${ARGN})
  if(NOT found)
    message(WARNING "The licence of ${name} was not found; add it before you pass this wheel on")
    return()
  endif()
  list(GET found 0 first)
  file(REAL_PATH "${first}" first)
  install(FILES "${first}" DESTINATION "${SKBUILD_METADATA_DIR}/licenses/bundled" RENAME ${name}.txt COMPONENT python)
endfunction()

install_licence(boost-context /usr/share/doc/libboost-context1*/copyright)
install_licence(cli11 /usr/share/doc/libcli11-dev/copyright)
install_licence(fmt /usr/share/doc/libfmt-dev/copyright)
install_licence(gmp /usr/share/doc/libgmp-dev/copyright)
install_licence(libsecp256k1 /usr/share/doc/libsecp256k1-dev/copyright)
install_licence(libsodium /usr/share/doc/libsodium-dev/copyright)
install_licence(libunistring /usr/share/doc/libunistring-dev/copyright)
install_licence(nanobind "${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE")
install_licence(nlohmann-json /usr/share/doc/nlohmann-json3-dev/copyright)
install_licence(openssl /usr/share/doc/libssl-dev/copyright)
install_licence(robin-map "${NB_DIR}/ext/robin_map/include/tsl/robin_growth_policy.h")  # its head is the notice
install_licence(simdjson /usr/share/doc/libsimdjson-dev/copyright)
install_licence(spdlog /usr/share/doc/libspdlog-dev/copyright)
install_licence(xxhash /usr/share/doc/libxxhash-dev/copyright)
# Debian's notices refer to these texts.
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-3)
  install_licence(${name} /usr/share/common-licenses/${name})
endforeach()
if(GPUCRYPT_HAS_CRYPTO_MB)
  install_licence(crypto_mb ${CRYPTO_MB_LICENCE})
endif()
if(GPUCRYPT_HAS_CUDA)
  install_licence(cuda-runtime "${CUDAToolkit_BIN_DIR}/../EULA.txt" /usr/share/doc/cuda-cudart-*/copyright
    /usr/share/doc/nvidia-cuda-dev/copyright "${CUDAToolkit_BIN_DIR}/../*/nvidia_cuda_runtime-*/licenses/License.txt")
endif()
