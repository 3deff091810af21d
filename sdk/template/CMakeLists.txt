cmake_minimum_required(VERSION 3.16)
project(template_name CXX)

add_library(sensor MODULE sensor.cpp)
target_include_directories(sensor SYSTEM PRIVATE include)
set_target_properties(sensor PROPERTIES OUTPUT_NAME template_name PREFIX "" CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden)
