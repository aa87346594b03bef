swarmsift_module(swarm USES core)
