swarmsift_module(fuzzy USES validate swarm TEST_LIBRARIES swarmsift_read)

# Lets the compiler vectorise the loops that clamp memberships. No result changes.
target_compile_options(swarmsift_fuzzy PRIVATE -fno-trapping-math)
