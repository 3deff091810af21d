# Two programs with one command line. Only the second loads Qt and VTK, and the first becomes it for the window.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/window_launcher.cpp$")
add_library(rigsight_verbs OBJECT ${sources})
target_link_libraries(rigsight_verbs PUBLIC rigsight_api CLI11::CLI11 nlohmann_json::nlohmann_json)

rigsight_balance_batches(rigsight_verbs)
rigsight_optimise_lightly(rigsight_verbs)
target_precompile_headers(rigsight_verbs REUSE_FROM rigsight_precompiled)

add_executable(rigsight window_launcher.cpp)
target_link_libraries(rigsight PRIVATE rigsight_verbs)
add_dependencies(rigsight modules)
if(RIGSIGHT_WINDOW)
    add_executable(rigsight-window)
    target_link_libraries(rigsight-window PRIVATE rigsight_verbs rigsight_widgets)
    add_dependencies(rigsight rigsight-window)
endif()
