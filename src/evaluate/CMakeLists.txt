swarmsift_module(USES estimators runtime swarms)
