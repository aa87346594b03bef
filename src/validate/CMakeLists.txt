swarmsift_module(validate USES table runtime)
