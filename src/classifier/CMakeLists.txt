swarmsift_module(classifier USES svm validate TEST_LIBRARIES swarmsift_read)
