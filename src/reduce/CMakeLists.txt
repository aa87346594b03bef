swarmsift_module(reduce USES tune TEST_LIBRARIES swarmsift_read)
