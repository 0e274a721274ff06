find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(spdlog REQUIRED)
find_library(DEFLATE deflate REQUIRED)

add_library(ropelab_net STATIC addresses.cpp routes.cpp server.cpp socket_writer.cpp)
target_link_libraries(ropelab_net PUBLIC ropelab_lesson PRIVATE Boost::url spdlog::spdlog ${DEFLATE})
ropelab_quick_to_compile(server.cpp)
