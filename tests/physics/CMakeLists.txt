ropelab_test(LIBRARIES ropelab_world ropelab_rope ropelab_scene)

# It looks at every link of every rope at every step.
set_source_files_properties(inspector.cpp PROPERTIES COMPILE_OPTIONS -O2)
