swarmsift_module(USES evaluate TEST_LIBRARIES swarmsift_io)

# Lets the compiler vectorise the loops that clamp memberships. No result changes.
target_compile_options(swarmsift_fuzzy PRIVATE -fno-trapping-math)
