swarmsift_module(USES core)
target_link_libraries(swarmsift_json PUBLIC nlohmann_json::nlohmann_json)
