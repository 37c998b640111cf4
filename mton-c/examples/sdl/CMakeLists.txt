cmake_minimum_required(VERSION 3.20)
project(prism C)
set(CMAKE_C_STANDARD 99)

find_package(mton 2 REQUIRED)
find_package(SDL2 REQUIRED)
find_program(PACKER packer REQUIRED)

add_executable(prism main.c rules.c window.c)
target_link_libraries(prism PRIVATE mton::static SDL2::SDL2)
# Where assets/pack.toml looks for it, whatever the generator.
set(bin ${PROJECT_SOURCE_DIR}/bin)
set_target_properties(prism PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${bin}>)

# The packer itself finds what has changed, the rules included.
add_custom_target(pack ALL DEPENDS prism VERBATIM
  COMMAND ${PACKER} build ${PROJECT_SOURCE_DIR}/assets -o ${bin}/prism.mton --allow-run)
