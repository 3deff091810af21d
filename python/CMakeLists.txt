# The package `rigsight` in build/python. It is laid out like an installation, whose root is the package's folder.

# Debian's own Python has the packages, whatever is first on the PATH.
if(NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
    set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_path(pybind11_INCLUDE pybind11/pybind11.h REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/rigsight)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(python_module MODULE WITH_SOABI ${sources})
target_include_directories(python_module SYSTEM PRIVATE ${pybind11_INCLUDE})
target_link_libraries(python_module PRIVATE rigsight_api)
target_link_options(python_module PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(python_module PROPERTIES
    OUTPUT_NAME core LIBRARY_OUTPUT_DIRECTORY ${package}/_native CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD_BATCH_SIZE ${RIGSIGHT_BATCH_SIZE} INSTALL_RPATH_USE_LINK_PATH ON)
rigsight_optimise_lightly(python_module)
add_dependencies(python_module modules)

file(MAKE_DIRECTORY ${package}/_native ${package}/lib ${package}/share)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} rigsight/*.py rigsight/*.pyi rigsight/py.typed)
foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} SYMBOLIC)
endforeach()
foreach(folder lib share)
    file(CREATE_LINK ../../../${folder}/rigsight ${package}/${folder}/rigsight SYMBOLIC)
endforeach()

# The Debian package links this to the program's lib/rigsight and share/rigsight. The wheel has copies of them.
install(TARGETS python_module DESTINATION rigsight/_native COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY rigsight DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
set(in_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS codecs_module clouds_module cad_module video_module DESTINATION rigsight/lib/rigsight ${in_wheel})
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/rigsight/denoiser DESTINATION rigsight/lib/rigsight OPTIONAL ${in_wheel})
install(DIRECTORY ../models ../resources/presets DESTINATION rigsight/share/rigsight ${in_wheel})
