swarmsift_module(select USES tune swarm)
