find_package(spdlog REQUIRED)
find_library(SODIUM sodium REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_lesson STATIC ${sources})
target_link_libraries(ropelab_lesson
  PUBLIC ropelab_edit ropelab_lessons ropelab_scene ropelab_storage ropelab_sync ropelab_world
  PRIVATE spdlog::spdlog ${SODIUM})
ropelab_compile_as_one(ropelab_lesson)
