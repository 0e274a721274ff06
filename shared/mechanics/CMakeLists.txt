find_package(box2d REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_mechanics STATIC ${sources})
target_link_libraries(ropelab_mechanics PUBLIC ropelab_base PRIVATE box2d::box2d Eigen3::Eigen)
ropelab_hot(ropelab_mechanics)
ropelab_compile_as_one(ropelab_mechanics)
# Eigen's templates are slow, and nothing is gained by compiling them with the rest.
set_source_files_properties(linear_system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
