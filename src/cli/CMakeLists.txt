if(NOT SWARMSIFT_PROGRAM)
  return()
endif()

swarmsift_module(USES jobs launch TEST_LIBRARIES Boost::headers)

add_executable(swarmsift_program main.cpp)
target_link_libraries(swarmsift_program PRIVATE swarmsift_cli CLI11::CLI11)
target_compile_options(swarmsift_program PRIVATE ${SWARMSIFT_COLD_CODE})
set_target_properties(swarmsift_program PROPERTIES
  OUTPUT_NAME swarmsift RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

target_compile_options(swarmsift_cli PRIVATE ${SWARMSIFT_COLD_CODE})

if(SWARMSIFT_TESTS AND TARGET cli_tests)
  add_dependencies(cli_tests swarmsift_program)
  target_compile_definitions(cli_tests PRIVATE SWARMSIFT_PROGRAM="$<TARGET_FILE:swarmsift_program>")
  if(SWARMSIFT_MPI)
    target_compile_definitions(cli_tests PRIVATE SWARMSIFT_MPIRUN="${MPIEXEC_EXECUTABLE}")

    add_executable(cluster_probe ${PROJECT_SOURCE_DIR}/tests/runtime/probe/main.cpp)
    set_target_properties(cluster_probe PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(cluster_probe PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(cluster_probe PRIVATE ${SWARMSIFT_COLD_CODE})
    target_link_libraries(cluster_probe PRIVATE swarmsift_launch)
    add_dependencies(cli_tests cluster_probe)
  endif()
endif()
