swarmsift_module(svm USES core LIBRARIES hwy::hwy libsvm::libsvm)

# Highway includes this file again for each instruction set.
set_source_files_properties(vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
