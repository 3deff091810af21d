set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Most of a file's time goes into Eigen's and Qt's headers, so several are compiled as one.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(RIGSIGHT_BATCH_SIZE 24)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base folder, a clone somewhere else hits the same cache entries.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()

include(CheckLinkerFlag)
foreach(linker mold lld gold)
    check_linker_flag(CXX -fuse-ld=${linker} HAVE_LINKER_${linker})
    if(HAVE_LINKER_${linker})
        add_link_options(-fuse-ld=${linker})
        break()
    endif()
endforeach()
add_link_options(LINKER:--as-needed)

add_library(rigsight_options INTERFACE)
target_include_directories(rigsight_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(rigsight_options INTERFACE
    -Wall -Wextra
    -Wno-missing-field-initializers # tables use designated initialisers and leave the rest at default
    -fno-math-errno                 # lets sqrt be one instruction
    -fno-semantic-interposition
    -fopenmp-simd
    $<$<BOOL:${RIGSIGHT_WERROR}>:-Werror>)

# Compiles the common library headers, and any more that are named, once for this target.
function(rigsight_precompile target)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h ${ARGN})
endfunction()

# Divides a target's files into unity batches of equal size, so that no core is left with a long last one.
function(rigsight_balance_batches target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    list(LENGTH sources count)
    math(EXPR batches "(${count} + ${RIGSIGHT_BATCH_SIZE} - 1) / ${RIGSIGHT_BATCH_SIZE}")
    math(EXPR size "(${count} + ${batches} - 1) / ${batches}")
    set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE ${size})
endfunction()

# For code that runs once for each command or edit. Full optimisation would only make the build slower.
function(rigsight_optimise_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# One library for one folder of core/. USES names the folders and libraries that its headers need,
# PRIVATE those that only its sources need. OWN_OPTIONS is for a library that is given compiler options of its own.
# LIGHT is for one that is lightly optimised.
function(rigsight_layer name)
    cmake_parse_arguments(ARG "OWN_OPTIONS;LIGHT" "" "USES;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(rigsight_${name} STATIC ${sources})
    target_link_libraries(rigsight_${name} PUBLIC rigsight_options ${ARG_USES} PRIVATE ${ARG_PRIVATE})
    rigsight_balance_batches(rigsight_${name})
    if(ARG_LIGHT)
        rigsight_optimise_lightly(rigsight_${name})
    endif()
    # A precompiled header serves only the compiler options that it was made with.
    if(ARG_OWN_OPTIONS)
        rigsight_precompile(rigsight_${name})
    else()
        target_precompile_headers(rigsight_${name} REUSE_FROM rigsight_precompiled)
    endif()
endfunction()
