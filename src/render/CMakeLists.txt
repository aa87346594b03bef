swarmsift_module(USES core TEST_LIBRARIES swarmsift_json)
target_compile_options(swarmsift_render PRIVATE ${SWARMSIFT_COLD_CODE})
