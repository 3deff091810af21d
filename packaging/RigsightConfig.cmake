# Gives the target Rigsight::plugin. It is one C header: a sensor plugin links to nothing of Rigsight's.
if(NOT TARGET Rigsight::plugin)
    get_filename_component(Rigsight_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
    add_library(Rigsight::plugin INTERFACE IMPORTED)
    set_target_properties(Rigsight::plugin PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${Rigsight_INCLUDE_DIR}")
endif()
