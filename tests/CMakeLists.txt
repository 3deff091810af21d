find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

rigsight_import(opencv_oracle HEADERS opencv2/calib3d.hpp FOLDERS opencv4 LIBRARIES opencv_calib3d)

add_subdirectory(fuzz)

# Tests compile with little optimisation: their time goes into the compiler, not into running.
add_library(test_support STATIC support/datasets.cpp support/edits.cpp support/fuel_server.cpp support/program.cpp support/ros_peer.cpp support/scratch.cpp
    support/worlds.cpp)
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(test_support PUBLIC RIGSIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC rigsight_api GTest::gtest GTest::gmock nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::httplib PkgConfig::zip)

rigsight_precompile(test_support <gmock/gmock.h> <nlohmann/json.hpp>)

file(GLOB core_sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER core_sources EXCLUDE REGEX "/widgets/[^/]*$")
add_executable(core_tests ${core_sources})
# The tests of one library are one unity batch.
foreach(source IN LISTS core_sources)
    string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" library ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${library})
endforeach()
set_target_properties(core_tests PROPERTIES UNITY_BUILD_MODE GROUP)
target_link_libraries(core_tests PRIVATE test_support fuzz_properties GTest::gtest_main opencv opencv_codecs opencv_oracle
    PkgConfig::highway PkgConfig::lz4 PkgConfig::sqlite BZip2::BZip2)
rigsight_precompile(core_tests <gmock/gmock.h> <nlohmann/json.hpp>)
add_dependencies(core_tests rigsight)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# Gazebo's own parsers judge what `check` says will load. Debian's libsdformat is that of Fortress.
pkg_check_modules(sdformat REQUIRED IMPORTED_TARGET sdformat12)
add_executable(sdformat_judge interop/sdformat_judge.cpp)
target_link_libraries(sdformat_judge PRIVATE PkgConfig::sdformat)
# libsdformat leaks on some of the files, and a sanitiser's exit status would read as a refusal.
target_compile_options(sdformat_judge PRIVATE -fno-sanitize=all)
target_link_options(sdformat_judge PRIVATE -fno-sanitize=all)
add_test(NAME ParsersAgree COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/parsers.py
    --rigsight $<TARGET_FILE:rigsight> --sdformat $<TARGET_FILE:sdformat_judge> --target fortress)

# Real ROS programs judge bags and live topics, each in a network namespace of its own.
add_test(NAME RosReadsBags COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/ros1_pipeline.py)
add_test(NAME RosReceivesLiveTopics COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/live_topics.py)
set_tests_properties(RosReadsBags RosReceivesLiveTopics PROPERTIES
    ENVIRONMENT RIGSIGHT=$<TARGET_FILE:rigsight> SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 600)

if(RIGSIGHT_PYTHON)
    add_test(NAME Python COMMAND /usr/bin/python3 -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(Python PROPERTIES TIMEOUT 900
        ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;RIGSIGHT=$<TARGET_FILE:rigsight>")
    # Python is not built with ASan, whose library must load first. It needs the C++ library there too, for exceptions.
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
        set_property(TEST Python APPEND PROPERTY ENVIRONMENT
            "LD_PRELOAD=libasan.so.8:libstdc++.so.6" "ASAN_OPTIONS=detect_leaks=0")
    endif()
endif()

if(RIGSIGHT_WINDOW)
    add_subdirectory(widgets)
endif()

add_executable(ray_floor bench/ray_floor.cpp)
target_link_libraries(ray_floor PRIVATE rigsight_api embree)
add_executable(hot_loops bench/hot_loops.cpp)
target_compile_definitions(hot_loops PRIVATE RIGSIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hot_loops PRIVATE rigsight_api benchmark::benchmark)
