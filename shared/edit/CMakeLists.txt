file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_edit STATIC ${sources})
target_link_libraries(ropelab_edit PUBLIC ropelab_scene ropelab_world PRIVATE ropelab_equipment)
