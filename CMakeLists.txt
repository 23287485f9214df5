cmake_minimum_required(VERSION 3.18...3.30)
project(tilery LANGUAGES CXX)

option(TILERY_SANITIZE "Build the kernels with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Builds every .cpp file in `folder` into the private extension module tilery.<package>.<name>.
function(tilery_kernels package name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  nanobind_add_module(${name} NOMINSIZE ${sources})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
  if(TILERY_SANITIZE)
    target_compile_options(${name} PRIVATE -O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=address,undefined)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION tilery/${package})
endfunction()

tilery_kernels(counting _core counting/native)
tilery_kernels(sampler _chain sampler/native)
tilery_kernels(puzzles/jigsaw _jigsaw puzzles/jigsaw/native)
tilery_kernels(puzzles/fillomino _fillomino puzzles/fillomino/native)
