cmake_minimum_required(VERSION 3.22)
project(swarmsift VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds the few columns and rules that matter in a labelled table")

option(SWARMSIFT_MPI "Run across MPI ranks as well as threads" ON)
option(SWARMSIFT_PROGRAM "Build the program, and install it and the C++ library" ON)
option(SWARMSIFT_PYTHON "Build the Python extension under python/" OFF)
option(SWARMSIFT_TESTS "Build the tests (needs GoogleTest)" OFF)
option(SWARMSIFT_BENCHMARKS "Build the benchmarks under bench/" OFF)
option(SWARMSIFT_FUZZ "Build the libFuzzer targets under fuzz/ (needs clang)" OFF)
option(SWARMSIFT_WERROR "Treat compiler warnings as errors" OFF)
set(SWARMSIFT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

if(SWARMSIFT_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

if(SWARMSIFT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

file(GLOB module_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt src/*/*/CMakeLists.txt)
foreach(module_list IN LISTS module_lists)
  cmake_path(GET module_list PARENT_PATH module_folder)
  add_subdirectory(${module_folder})
endforeach()

include(cmake/library.cmake)

if(SWARMSIFT_PROGRAM)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/debian.cmake)
  endif()
endif()

if(SWARMSIFT_TESTS)
  add_subdirectory(tests/package)
endif()

if(SWARMSIFT_PYTHON)
  add_subdirectory(python)
endif()

if(SWARMSIFT_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(SWARMSIFT_FUZZ)
  add_subdirectory(fuzz)
endif()
