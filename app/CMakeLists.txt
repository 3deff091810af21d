file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(rigsight ${sources})
target_link_libraries(rigsight PRIVATE rigsight_run rigsight_widgets CLI11::CLI11 nlohmann_json::nlohmann_json)
