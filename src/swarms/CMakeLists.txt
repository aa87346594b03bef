swarmsift_module(USES core)
