file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_equipment STATIC ${sources})
target_link_libraries(ropelab_equipment PUBLIC ropelab_rope ropelab_schema)
ropelab_hot(ropelab_equipment)
