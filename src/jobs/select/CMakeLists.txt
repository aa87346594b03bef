swarmsift_module(USES evaluate LIBRARIES hwy::hwy TEST_LIBRARIES swarmsift_score)
swarmsift_vector_source(pair_loops.cpp)
