swarmsift_module(USES core)
target_link_libraries(swarmsift_runtime PUBLIC Boost::serialization Threads::Threads)
