cmake_minimum_required(VERSION 3.25)
project(Rigsight VERSION 0.1.0 DESCRIPTION "A workbench for the sensors on a robot model" LANGUAGES C CXX)

option(RIGSIGHT_WINDOW "Build the window, which needs Qt and VTK" ON)
option(RIGSIGHT_PYTHON "Build the Python package, which needs pybind11" ON)
option(RIGSIGHT_TESTS "Build the tests" ON)
option(RIGSIGHT_WERROR "Treat warnings in the source as errors" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(core)
add_subdirectory(modules)
if(RIGSIGHT_WINDOW)
    add_subdirectory(widgets)
endif()
add_subdirectory(app)
if(RIGSIGHT_PYTHON)
    add_subdirectory(python)
endif()

# The program finds its samples and manual under ../share, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/rigsight ${PROJECT_BINARY_DIR}/share/doc/rigsight)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/rigsight/models SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/presets ${PROJECT_BINARY_DIR}/share/rigsight/presets SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk ${PROJECT_BINARY_DIR}/share/rigsight/sdk SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_BINARY_DIR}/share/doc/rigsight/README.md SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md ${PROJECT_BINARY_DIR}/share/doc/rigsight/CONTRIBUTING.md SYMBOLIC)

include(cmake/Install.cmake)

if(RIGSIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
