swarmsift_module(core LIBRARIES Boost::headers xxhash::xxhash)
target_link_libraries(swarmsift_core PUBLIC fmt::fmt)
target_compile_definitions(swarmsift_core PRIVATE SWARMSIFT_VERSION="${PROJECT_VERSION}")
