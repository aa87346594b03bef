swarmsift_module(rules USES validate swarm LIBRARIES hwy::hwy TEST_LIBRARIES swarmsift_read)

# Highway includes this file again for each instruction set.
set_source_files_properties(bit_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
