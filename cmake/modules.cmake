# swarmsift_module([ALSO globs...] [USES modules...] [LIBRARIES targets...] [TEST_LIBRARIES targets...])
#
# Builds the folder's *.cpp as swarmsift_NAME, where NAME is the folder's own, and those of the same
# folder under tests/ as NAME_tests. ALSO takes in files of subfolders, for both. A module can
# include "other/header.hpp" only if it USES that module, directly or not: each module exports an
# include folder that holds a link to its own sources and nothing else.
function(swarmsift_module)
  cmake_parse_arguments(PARSE_ARGV 0 module "" "" "ALSO;USES;LIBRARIES;TEST_LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  set(target swarmsift_${name})
  set(exported ${PROJECT_BINARY_DIR}/modules/${name})
  get_filename_component(parent ${exported}/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${exported}/${folder} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|job|plots)\\.cpp$")
  set(test_globs *.cpp ${module_ALSO})
  list(TRANSFORM test_globs PREPEND ${PROJECT_SOURCE_DIR}/tests/${folder}/)
  if(module_ALSO)
    file(GLOB others CONFIGURE_DEPENDS ${module_ALSO})
    list(APPEND sources ${others})
  endif()
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${exported} ${PROJECT_SOURCE_DIR}/include)
  list(TRANSFORM module_USES PREPEND swarmsift_)
  target_link_libraries(${target} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})

  file(GLOB tests CONFIGURE_DEPENDS ${test_globs})
  if(SWARMSIFT_TESTS AND tests)
    add_executable(${name}_tests ${tests})
    set_target_properties(${name}_tests PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(${name}_tests PRIVATE ${SWARMSIFT_COLD_CODE})
    target_link_libraries(${name}_tests PRIVATE
      ${target} ${module_LIBRARIES} ${module_TEST_LIBRARIES} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
      DISCOVERY_TIMEOUT 60 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      PROPERTIES LABELS ${name} TIMEOUT 300)
  endif()
endfunction()

# Marks a file that Highway includes again for each instruction set. It is always optimised: each
# such file has its own list of sets, and unless Highway's look-up in that list is inlined, the linker
# keeps one file's copy for all, and the others call a null pointer.
function(swarmsift_vector_source file)
  set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<OR:$<CONFIG:>,$<CONFIG:Debug>>:-Og>)
endfunction()
