find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)
include(GoogleTest)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

rigsight_import(opencv_oracle HEADERS opencv2/calib3d.hpp FOLDERS opencv4 LIBRARIES opencv_calib3d)

add_subdirectory(fuzz)

# Each layer is linked whole with only the layers that it declares, so a call upwards fails the build.
get_property(layers GLOBAL PROPERTY RIGSIGHT_LAYERS)
add_library(layer_main OBJECT support/empty_main.cpp)
foreach(layer ${layers})
    add_executable(layer_${layer} $<TARGET_OBJECTS:layer_main>)
    target_link_libraries(layer_${layer} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,rigsight_${layer}>)
    set_target_properties(layer_${layer} PROPERTIES RUNTIME_OUTPUT_DIRECTORY layers LINKER_LANGUAGE CXX)
endforeach()

# Tests compile with little optimisation: their time goes into the compiler, not into running.
add_library(test_support STATIC support/datasets.cpp support/edits.cpp support/fuel_server.cpp support/program.cpp support/ros_peer.cpp support/scratch.cpp
    support/worlds.cpp)
target_compile_options(test_support PUBLIC -O0)
target_compile_definitions(test_support PUBLIC RIGSIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC rigsight_run GTest::gtest GTest::gmock nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::httplib PkgConfig::zip)

file(GLOB core_sources CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER core_sources EXCLUDE REGEX "/gui/[^/]*$")
add_executable(core_tests ${core_sources})
target_link_libraries(core_tests PRIVATE test_support fuzz_properties GTest::gtest_main opencv opencv_codecs opencv_oracle
    PkgConfig::highway PkgConfig::lz4 PkgConfig::sqlite BZip2::BZip2)
add_dependencies(core_tests rigsight)
gtest_discover_tests(core_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# Gazebo's own parsers judge what `check` says will load. Debian's libsdformat is that of Fortress.
pkg_check_modules(sdformat REQUIRED IMPORTED_TARGET sdformat12)
add_executable(sdformat_judge interop/sdformat_judge.cpp)
target_link_libraries(sdformat_judge PRIVATE PkgConfig::sdformat)
add_test(NAME ParsersAgree COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/parsers.py
    --rigsight $<TARGET_FILE:rigsight> --sdformat $<TARGET_FILE:sdformat_judge> --target fortress)

# Real ROS programs judge bags and live topics, each in a network namespace of its own.
add_test(NAME RosReadsBags COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/ros1_pipeline.py)
add_test(NAME RosReceivesLiveTopics COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/interop/live_topics.py)
set_tests_properties(RosReadsBags RosReceivesLiveTopics PROPERTIES
    ENVIRONMENT RIGSIGHT=$<TARGET_FILE:rigsight> SKIP_RETURN_CODE 77 RUN_SERIAL ON TIMEOUT 600)

file(GLOB gui_sources CONFIGURE_DEPENDS gui/*.cpp)
add_executable(gui_tests ${gui_sources})
add_dependencies(gui_tests rigsight)
target_link_libraries(gui_tests PRIVATE test_support rigsight_widgets Qt6::Test)
# Each has a display of its own.
foreach(suite Window WindowPublishing WindowScene WindowWalk)
    add_test(NAME ${suite} COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24"
        $<TARGET_FILE:gui_tests> --gtest_filter=${suite}.*)
    set_tests_properties(${suite} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;LSAN_OPTIONS=detect_leaks=0" RUN_SERIAL ON TIMEOUT 1800)
endforeach()
add_test(NAME WindowWithoutOpenGl COMMAND gui_tests --gtest_filter=Window.EditPreviewUndoRedoSaveReopen:*WithoutOpenGl*)
set_tests_properties(WindowWithoutOpenGl PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LSAN_OPTIONS=detect_leaks=0")

add_executable(window_bench bench/window_bench.cpp)
add_dependencies(window_bench modules)
target_link_libraries(window_bench PRIVATE rigsight_widgets Qt6::Test)
add_executable(ray_floor bench/ray_floor.cpp)
target_link_libraries(ray_floor PRIVATE rigsight_run embree)
add_executable(hot_loops bench/hot_loops.cpp)
target_compile_definitions(hot_loops PRIVATE RIGSIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(hot_loops PRIVATE rigsight_run benchmark::benchmark)
