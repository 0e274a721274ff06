find_package(nlohmann_json REQUIRED)

ropelab_test(LIBRARIES ropelab_world ropelab_lessons nlohmann_json::nlohmann_json PROGRAMS ropelab)
