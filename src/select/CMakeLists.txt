swarmsift_module(select USES classifier swarm TEST_LIBRARIES swarmsift_read)
