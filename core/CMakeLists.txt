# It exists only to make the precompiled header that most libraries share.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(rigsight_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(rigsight_precompiled PRIVATE rigsight_options Eigen3::Eigen fmt::fmt)
rigsight_precompile(rigsight_precompiled)

# Each folder is one library, and may use only those above it. scripts/check_layers.py checks that.
rigsight_layer(base USES Eigen3::Eigen fmt::fmt PRIVATE TBB::tbb PkgConfig::crypto PkgConfig::deflate
    PkgConfig::highway PkgConfig::zstd PkgConfig::lz4 BZip2::BZip2 ${CMAKE_DL_LIBS})
rigsight_layer(text USES rigsight_base nlohmann_json::nlohmann_json PRIVATE tinyxml2::tinyxml2 PkgConfig::yaml)
rigsight_layer(resources LIGHT USES rigsight_text PRIVATE PkgConfig::curl PkgConfig::zip PkgConfig::yaml)
rigsight_layer(xacro USES rigsight_resources PRIVATE PkgConfig::yaml)
rigsight_layer(optics OWN_OPTIONS USES rigsight_text PRIVATE opencv PkgConfig::yaml)
rigsight_layer(model USES rigsight_xacro)
rigsight_layer(render OWN_OPTIONS USES rigsight_model rigsight_optics
    PRIVATE embree TBB::tbb opencv PkgConfig::assimp PkgConfig::highway PkgConfig::spng ${CMAKE_DL_LIBS})
rigsight_layer(roads USES rigsight_model)
rigsight_layer(sensors OWN_OPTIONS USES rigsight_render rigsight_roads
    PRIVATE opencv opencv_vision plugin_interface PkgConfig::geographic ${CMAKE_DL_LIBS})
rigsight_layer(gazebo LIGHT USES rigsight_sensors)
rigsight_layer(io USES rigsight_gazebo)
rigsight_layer(ros USES rigsight_io PRIVATE PkgConfig::sqlite PkgConfig::dds)
rigsight_layer(porting LIGHT USES rigsight_io)
rigsight_layer(scenes USES rigsight_sensors PRIVATE bullet opencv qhull)
rigsight_layer(perception USES rigsight_scenes PRIVATE opencv opencv_vision onnx)
rigsight_layer(check LIGHT USES rigsight_porting rigsight_perception)
rigsight_layer(document LIGHT USES rigsight_io)
rigsight_layer(edits LIGHT USES rigsight_document rigsight_check rigsight_ros)
rigsight_layer(export LIGHT USES rigsight_edits)
rigsight_layer(datasets USES rigsight_edits PRIVATE opencv pcl)
rigsight_layer(analysis USES rigsight_datasets PRIVATE opencv PkgConfig::nlopt)
rigsight_layer(live USES rigsight_analysis Threads::Threads PRIVATE opencv)
rigsight_layer(api LIGHT USES rigsight_live rigsight_export)

set_source_files_properties(base/installation.cpp PROPERTIES
    COMPILE_DEFINITIONS RIGSIGHT_VERSION="${PROJECT_VERSION}")
# Highway includes this file again for each instruction set.
set_source_files_properties(base/random/gaussians.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(rigsight_sensors PRIVATE -fno-trapping-math)
# The per-pixel loops live here. Packing three-float vectors into SIMD registers only stalls them.
foreach(layer optics render)
    target_compile_options(rigsight_${layer} PRIVATE
        -fno-trapping-math -fno-tree-slp-vectorize $<$<CONFIG:Release,Development>:-O3>)
endforeach()
# AVX-512 does the same arithmetic as AVX2 on twice as many floats, so it gives the same bytes.
target_compile_definitions(rigsight_render PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX3-1))")
# In a unity batch the compiler would inline less of the per-ray code.
file(GLOB_RECURSE per_ray render/raycast/*.cpp render/shading/*.cpp render/passes/*.cpp render/path_tracing/*.cpp)
set_source_files_properties(${per_ray} render/view.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
