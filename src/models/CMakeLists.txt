swarmsift_module(USES fuzzy json rules TEST_LIBRARIES swarmsift_io)
