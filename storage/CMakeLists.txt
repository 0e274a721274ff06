find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ropelab_storage STATIC ${sources})
target_link_libraries(ropelab_storage PUBLIC ropelab_base Threads::Threads
                                      PRIVATE SQLite::SQLite3 ZLIB::ZLIB ${ZSTD})
