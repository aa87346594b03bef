swarmsift_module(tune USES classifier swarm TEST_LIBRARIES swarmsift_read)
