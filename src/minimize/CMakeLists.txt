swarmsift_module(minimize USES swarm runtime)
