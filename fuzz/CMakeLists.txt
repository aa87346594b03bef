# swarmsift_fuzzer(NAME libraries...) builds fuzz/NAME.cpp as build/fuzz/NAME. `scripts/fuzz` starts
# it from the files in fuzz/seeds/NAME, with the words in fuzz/NAME.dict if there is one.
function(swarmsift_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  set_target_properties(fuzz_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

swarmsift_fuzzer(table swarmsift_io)
swarmsift_fuzzer(workbook swarmsift_io libzip::libzip)
target_include_directories(fuzz_workbook PRIVATE ${PROJECT_SOURCE_DIR}/tests)
swarmsift_fuzzer(checkpoint swarmsift_runtime)
swarmsift_fuzzer(model swarmsift_models)
swarmsift_fuzzer(result swarmsift_jobs)
