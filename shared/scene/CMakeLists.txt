find_package(nlohmann_json 3.11 REQUIRED)
find_package(RapidJSON REQUIRED)  # Only for its decoding.

add_library(ropelab_scene STATIC goals.cpp json_file.cpp json_reader.cpp json_slips.cpp masses.cpp named_readings.cpp
                                 named_values.cpp plan_display.cpp plan_file.cpp readings_csv.cpp rule_names.cpp
                                 accuracies.cpp image_header.cpp pictures.cpp scene_file.cpp text.cpp unknowns.cpp)
target_link_libraries(ropelab_scene PUBLIC ropelab_schema PRIVATE ropelab_equipment nlohmann_json::nlohmann_json)
