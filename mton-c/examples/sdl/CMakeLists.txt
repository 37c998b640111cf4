cmake_minimum_required(VERSION 3.20)
project(island C)
set(CMAKE_C_STANDARD 99)

find_package(mton 2 REQUIRED)
find_package(SDL2 REQUIRED)
find_program(PACKER packer REQUIRED)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS assets/*)
add_custom_command(OUTPUT island.mton keys.h DEPENDS ${assets} VERBATIM
  COMMAND ${PACKER} build ${PROJECT_SOURCE_DIR}/assets -o island.mton --emit-keys keys.h)

add_executable(island main.c keys.h)
target_include_directories(island PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(island PRIVATE mton::static SDL2::SDL2)
