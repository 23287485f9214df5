cmake_minimum_required(VERSION 3.18...3.30)
project(tilery LANGUAGES CXX)

set(TILERY_SANITIZE "" CACHE STRING "Sanitizers for the kernels, such as address,undefined or thread")

# The kernels need 128-bit integers, which Microsoft's compiler lacks, and most of the C++20 library.
set(least_GNU 12)
if(NOT WIN32)
  set(least_Clang 16)
  set(least_AppleClang 16)
endif()
set(least ${least_${CMAKE_CXX_COMPILER_ID}})
if(NOT least OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS least OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
  message(FATAL_ERROR
    "Tilery needs a 64-bit GCC 12, Clang 16 or Xcode 16, or a later one. On Windows use the GCC of MinGW-w64: "
    "see docs/how-to/install.md. "
    "This compiler is a ${bits}-bit ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

add_compile_options(-ffp-contract=off)  # ARM would otherwise fuse a * b + c, and round it differently
if(MINGW)
  add_compile_definitions(MS_WIN64)  # Python 3.11's headers set this only for Microsoft's compiler
  add_compile_options(-Wa,-muse-unaligned-vector-move)  # GCC does not align the Windows stack for AVX
  add_link_options(-static)  # so that the modules need none of the compiler's DLLs
endif()

# Each module is compiled as one file, so that the headers which its files share are read only once.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are no C++ modules, and the scan needs a program that Clang may lack
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The .cpp files in a package's `native` folder make one private module, which is named after the package:
# counting/blocks gets tilery.counting.blocks._blocks. The search does not follow the links in src/tilery.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  counting/*.cpp render/*.cpp sampler/*.cpp src/*.cpp)
list(TRANSFORM kernels REPLACE "/native/.*" "" OUTPUT_VARIABLE packages)
list(REMOVE_DUPLICATES packages)

foreach(package ${packages})
  get_filename_component(name ${package} NAME)
  set(name _${name})
  file(GLOB sources ${package}/native/*.cpp)
  nanobind_add_module(${name} STABLE_ABI NOMINSIZE ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  target_compile_options(${name} PRIVATE -Wall -Wextra)
  if(TILERY_SANITIZE)
    # At -Og a module compiles in about half the time. The fast path forces its own inlining, so it runs as fast
    # as at -O1, and the tests of these puzzles are short.
    set(level -O1)
    if(name MATCHES "^_(blocks|jigsaw|killer|starbattle)$")
      set(level -Og)
    endif()
    target_compile_options(${name} PRIVATE ${level} -fsanitize=${TILERY_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=${TILERY_SANITIZE})
  endif()
  string(REPLACE src/tilery/ "" installed ${package})
  install(TARGETS ${name} LIBRARY DESTINATION tilery/${installed})
endforeach()
