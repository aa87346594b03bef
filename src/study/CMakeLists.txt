swarmsift_module(study USES select)
