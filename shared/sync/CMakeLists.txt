add_library(ropelab_sync STATIC delta.cpp frames.cpp predictor.cpp recording.cpp)
target_link_libraries(ropelab_sync PUBLIC ropelab_base ropelab_proto)
ropelab_hot(ropelab_sync)
