swarmsift_module(classifier USES svm validate)
