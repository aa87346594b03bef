swarmsift_module(table USES core)
