cmake_minimum_required(VERSION 3.25)
project(envelope LANGUAGES C)

find_package(gpucrypt 0.1 REQUIRED)

add_executable(envelope envelope.c)
target_link_libraries(envelope PRIVATE gpucrypt::gpucrypt)
