find_package(Boost 1.81 REQUIRED)

file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/text/en/server/*.json)
set(say ${CMAKE_CURRENT_BINARY_DIR}/say)
list(TRANSFORM catalogues REPLACE ".*/(.+)\\.json" "${say}/\\1.hpp" OUTPUT_VARIABLE headers)
add_custom_command(
  OUTPUT ${say}/phrases.cpp ${headers}
  COMMAND node ${PROJECT_SOURCE_DIR}/text/write_cpp.js ${say} ${catalogues}
  DEPENDS ${PROJECT_SOURCE_DIR}/text/write_cpp.js ${catalogues}
  COMMENT "Writing the server's phrases"
  VERBATIM)
ropelab_compile_apart(${say}/phrases.cpp -O0)  # Long, and seldom run.

# Headers are named from shared/ ("world/world.hpp") or from the top ("storage/database_thread.hpp").
add_library(ropelab_base STATIC phrase.cpp ${say}/phrases.cpp)
target_include_directories(ropelab_base PUBLIC ${PROJECT_SOURCE_DIR}/shared ${PROJECT_SOURCE_DIR})
target_include_directories(ropelab_base SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(ropelab_base PUBLIC ROPELAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(ropelab_base PRIVATE Boost::headers)
