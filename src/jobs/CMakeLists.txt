# Each job's options, JSON and words are on no hot path and share heavy headers, so they are all
# compiled here.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
swarmsift_module(ALSO */job.cpp */plots.cpp USES io models render ${folders})
target_compile_options(swarmsift_jobs PRIVATE ${SWARMSIFT_COLD_CODE})
