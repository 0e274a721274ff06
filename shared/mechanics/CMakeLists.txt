find_package(box2d REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_mechanics STATIC ${sources})
target_link_libraries(ropelab_mechanics PUBLIC ropelab_base PRIVATE box2d::box2d Eigen3::Eigen)
ropelab_hot(ropelab_mechanics)
# Eigen's templates are slow, and nothing is gained by compiling them with the rest.
ropelab_compile_apart(linear_system.cpp)
