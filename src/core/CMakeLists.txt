swarmsift_module(LIBRARIES xxhash::xxhash)
target_link_libraries(swarmsift_core PUBLIC Boost::headers fmt::fmt)
target_compile_definitions(swarmsift_core PRIVATE SWARMSIFT_VERSION="${PROJECT_VERSION}")

# <fmt/core.h> is the quick way to fmt::format in fmt 9, but later versions have it only on request.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_definitions(swarmsift_core PUBLIC FMT_DEPRECATED_HEAVY_CORE)
endif()
