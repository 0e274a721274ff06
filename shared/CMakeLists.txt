# Headers are named from shared/ ("world/world.hpp") or from the top ("storage/store.hpp").
add_library(ropelab_base INTERFACE)
target_include_directories(ropelab_base INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(ropelab_base INTERFACE ROPELAB_VERSION="${PROJECT_VERSION}")
