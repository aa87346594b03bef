swarmsift_module(ALSO */*.cpp USES data LIBRARIES hwy::hwy libsvm::libsvm)
swarmsift_vector_source(svm/vector_loops.cpp)
