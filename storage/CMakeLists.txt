find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_library(ZSTD zstd REQUIRED)

add_library(ropelab_storage STATIC backup.cpp compression.cpp database.cpp migrations.cpp past_lessons.cpp
                                   recordings.cpp sqlite.cpp store.cpp teachers.cpp)
target_link_libraries(ropelab_storage PUBLIC ropelab_base Threads::Threads PRIVATE SQLite::SQLite3 ${ZSTD})
