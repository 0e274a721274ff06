find_package(Boost 1.81 REQUIRED)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)

add_library(ropelab_net STATIC addresses.cpp outlet.cpp server.cpp site.cpp)
target_link_libraries(ropelab_net PUBLIC ropelab_lesson PRIVATE Boost::headers spdlog::spdlog ZLIB::ZLIB)
ropelab_quick_to_compile(server.cpp)
