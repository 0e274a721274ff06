cmake_minimum_required(VERSION 3.25)
project(lift LANGUAGES CXX)

find_package(ropelab 0.1 REQUIRED)
add_executable(lift lift.cpp)
target_link_libraries(lift PRIVATE ropelab::client)
