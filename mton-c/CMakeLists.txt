# Builds libmton with Cargo. Use it through add_subdirectory(), or install it for find_package() and pkg-config.
cmake_minimum_required(VERSION 3.20)
file(STRINGS ../Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(mton VERSION ${version} DESCRIPTION "Asset packs and versioned saves for games" LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(MTON_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(MTON_TARGET_DIR ${PROJECT_BINARY_DIR}/cargo CACHE PATH "Where Cargo builds")
set(MTON_TARGET "" CACHE STRING "Rust's name for the system to build for, if CMake's settings don't tell it")
option(MTON_PACKER "Build and install packer too" OFF)
find_program(MTON_CARGO cargo REQUIRED)
execute_process(COMMAND ${MTON_CARGO} -vV OUTPUT_VARIABLE about_cargo COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "host: ([^\r\n]+)" _ "${about_cargo}")
set(rust_host ${CMAKE_MATCH_1})
include(cmake/rust-target.cmake)
file(WRITE ${PROJECT_BINARY_DIR}/rust-target.txt ${rust_target})

string(REGEX REPLACE "^dev$" debug folder ${MTON_PROFILE})
set(cargo ${MTON_CARGO} build --locked --profile ${MTON_PROFILE} --target-dir ${MTON_TARGET_DIR})
if(NOT rust_target STREQUAL rust_host)
  set(folder ${rust_target}/${folder})
  list(APPEND cargo --target ${rust_target})
  if(NOT rust_target MATCHES "msvc|apple")
    # CMake's compiler links the library, and compiles zstd. Android's is told its target by a flag.
    string(MAKE_C_IDENTIFIER ${rust_target} name)
    string(TOUPPER ${name} NAME)
    set(tools CARGO_TARGET_${NAME}_LINKER=${CMAKE_C_COMPILER} CC_${name}=${CMAKE_C_COMPILER} AR_${name}=${CMAKE_AR})
    if(CMAKE_C_COMPILER_TARGET)
      list(APPEND tools CARGO_TARGET_${NAME}_RUSTFLAGS=-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET})
    endif()
    list(PREPEND cargo ${CMAKE_COMMAND} -E env ${tools})
  endif()
endif()
if(CMAKE_OSX_DEPLOYMENT_TARGET AND rust_target MATCHES darwin)
  list(PREPEND cargo ${CMAKE_COMMAND} -E env MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
endif()
set(MTON_LIBRARY_DIR ${MTON_TARGET_DIR}/${folder})
set(MTON_RUNTIME_DIR ${MTON_LIBRARY_DIR})
set(MTON_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/include)
include(cmake/mton-targets.cmake)

add_custom_target(mton-cargo ALL
  COMMAND ${cargo} -p mton-c
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  BYPRODUCTS ${mton_static} ${mton_shared} ${mton_import}
  USES_TERMINAL VERBATIM)
add_dependencies(mton::static mton-cargo)
add_dependencies(mton::shared mton-cargo)
if(MTON_PACKER)
  add_custom_target(mton-packer ALL COMMAND ${cargo} -p mton-packer
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
  install(PROGRAMS ${MTON_LIBRARY_DIR}/packer${CMAKE_EXECUTABLE_SUFFIX} TYPE BIN)
endif()

set(lib ${CMAKE_INSTALL_LIBDIR})
set(bin ${lib})
if(WIN32)
  set(bin ${CMAKE_INSTALL_BINDIR})
endif()
configure_package_config_file(cmake/mton-config.cmake.in mton-config.cmake
  INSTALL_DESTINATION ${lib}/cmake/mton PATH_VARS lib bin CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(mton-config-version.cmake COMPATIBILITY AnyNewerVersion)

# Relative, so that the installed folder can be moved.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM mton_system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/mton.pc.in mton.pc @ONLY)

install(FILES include/mton.h TYPE INCLUDE)
install(FILES ${mton_static} ${mton_import} DESTINATION ${lib})
install(PROGRAMS ${mton_shared} DESTINATION ${bin})
install(FILES ${PROJECT_BINARY_DIR}/mton.pc DESTINATION ${lib}/pkgconfig)
install(FILES cmake/mton-targets.cmake ${PROJECT_BINARY_DIR}/mton-config.cmake
  ${PROJECT_BINARY_DIR}/mton-config-version.cmake DESTINATION ${lib}/cmake/mton)
