# Builds libmton with Cargo. Use it through add_subdirectory(), or install it for find_package() and pkg-config.
cmake_minimum_required(VERSION 3.20)
file(STRINGS ../Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(mton VERSION ${version} DESCRIPTION "Asset packs and versioned saves for games" LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(MTON_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(MTON_TARGET_DIR ${PROJECT_BINARY_DIR}/cargo CACHE PATH "Where Cargo builds")
find_program(MTON_CARGO cargo REQUIRED)

string(REGEX REPLACE "^dev$" debug folder ${MTON_PROFILE})
set(MTON_LIBRARY_DIR ${MTON_TARGET_DIR}/${folder})
set(MTON_RUNTIME_DIR ${MTON_LIBRARY_DIR})
set(MTON_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/include)
include(cmake/mton-targets.cmake)

add_custom_target(mton-cargo ALL
  COMMAND ${MTON_CARGO} build --locked -p mton-c --profile ${MTON_PROFILE} --target-dir ${MTON_TARGET_DIR}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  BYPRODUCTS ${mton_static} ${mton_shared} ${mton_import}
  USES_TERMINAL VERBATIM)
add_dependencies(mton::static mton-cargo)
add_dependencies(mton::shared mton-cargo)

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
