ropelab_test(SLOW RoughHandling.* LIBRARIES ropelab_world ropelab_rope ropelab_scene)

# It looks at every link of every rope at every step.
ropelab_compile_apart(inspector.cpp -O2)
