add_library(ropelab_edit STATIC changing.cpp draft.cpp drawing.cpp editor.cpp edits.cpp fields.cpp patch.cpp
                                placing.cpp refitting.cpp rope_length.cpp)
target_link_libraries(ropelab_edit PUBLIC ropelab_world PRIVATE ropelab_scene)
# Most of each file's compile time goes on the schema's headers, so they are read once.
set_target_properties(ropelab_edit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
