swarmsift_module(select USES tune swarm TEST_LIBRARIES swarmsift_read)
