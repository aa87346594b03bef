swarmsift_module(USES evaluate LIBRARIES hwy::hwy TEST_LIBRARIES swarmsift_io)
swarmsift_vector_source(bit_loops.cpp)
