swarmsift_module(USES evaluate)
