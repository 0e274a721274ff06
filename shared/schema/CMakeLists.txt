add_library(ropelab_schema STATIC fields.cpp kinds.cpp readings.cpp)
target_link_libraries(ropelab_schema PUBLIC ropelab_base ropelab_proto)
