swarmsift_module(USES runtime swarms)
