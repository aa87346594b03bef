# Each bench/NAME.cpp becomes build/bench/NAME.
function(swarmsift_benchmark name)
  add_executable(bench_${name} ${name}.cpp)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE ${ARGN})
endfunction()
swarmsift_benchmark(solver swarmsift_estimators swarmsift_io swarmsift_data hwy::hwy CLI11::CLI11)
swarmsift_benchmark(ablation swarmsift_select swarmsift_io)
swarmsift_benchmark(coverage swarmsift_jobs)
