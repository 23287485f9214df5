cmake_minimum_required(VERSION 3.18...3.30)
project(tilery LANGUAGES CXX)

set(TILERY_SANITIZE "" CACHE STRING "Sanitizers for the kernels, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Builds the .cpp files in a package's `native` folder into one private module of that package. The module
# is named after the package: counting/blocks gets tilery.counting.blocks._blocks.
function(tilery_kernels package)
  get_filename_component(name ${package} NAME)
  set(name _${name})
  file(GLOB sources CONFIGURE_DEPENDS ${package}/native/*.cpp)
  nanobind_add_module(${name} NOMINSIZE ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
  if(TILERY_SANITIZE)
    target_compile_options(${name} PRIVATE -O1 -fsanitize=${TILERY_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=${TILERY_SANITIZE})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION tilery/${package})
endfunction()

tilery_kernels(counting/blocks)
tilery_kernels(counting/listed)
tilery_kernels(counting/walk)
tilery_kernels(sampler/chain)
tilery_kernels(puzzles/jigsaw)
tilery_kernels(puzzles/fillomino)
