add_library(ropelab_edit STATIC changing.cpp draft.cpp drawing.cpp editor.cpp edits.cpp fields.cpp
                                footprint.cpp goals.cpp history.cpp locks.cpp patch.cpp pinning.cpp placing.cpp
                                refitting.cpp ropes.cpp setups.cpp sliders.cpp uncertainty.cpp)
target_link_libraries(ropelab_edit PUBLIC ropelab_scene ropelab_world PRIVATE ropelab_equipment)
