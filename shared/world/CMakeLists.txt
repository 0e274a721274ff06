file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_world STATIC ${sources})
target_link_libraries(ropelab_world PUBLIC ropelab_proto ropelab_base PRIVATE ropelab_equipment)
ropelab_hot(ropelab_world)
