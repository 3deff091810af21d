# Each folder may use only those above it. The tests link each library alone to prove it.
rigsight_layer(base USES Eigen3::Eigen fmt::fmt PRIVATE TBB::tbb PkgConfig::crypto PkgConfig::deflate
    PkgConfig::highway ${CMAKE_DL_LIBS})
rigsight_layer(source USES rigsight_base
    PRIVATE tinyxml2::tinyxml2 PkgConfig::yaml PkgConfig::curl PkgConfig::zip)
rigsight_layer(optics USES rigsight_source PRIVATE PkgConfig::yaml)
rigsight_layer(world USES rigsight_source)
rigsight_layer(roads USES rigsight_world)
rigsight_layer(render USES rigsight_roads rigsight_optics
    PRIVATE embree TBB::tbb opencv PkgConfig::assimp PkgConfig::highway PkgConfig::spng nlohmann_json::nlohmann_json)
rigsight_layer(sensors USES rigsight_render PRIVATE opencv plugin_interface PkgConfig::geographic ${CMAKE_DL_LIBS})
rigsight_layer(generate USES rigsight_sensors PRIVATE qhull)
rigsight_layer(perception USES rigsight_generate PRIVATE opencv opencv_vision onnx)
rigsight_layer(formats USES rigsight_sensors PRIVATE nlohmann_json::nlohmann_json)
rigsight_layer(check USES rigsight_formats rigsight_perception)
rigsight_layer(document USES rigsight_check PRIVATE nlohmann_json::nlohmann_json)
rigsight_layer(datasets USES rigsight_sensors nlohmann_json::nlohmann_json
    PRIVATE opencv pcl PkgConfig::zstd PkgConfig::lz4 PkgConfig::sqlite BZip2::BZip2)
rigsight_layer(run USES rigsight_document rigsight_generate rigsight_datasets Threads::Threads PRIVATE PkgConfig::dds)

set_source_files_properties(base/installation.cpp PROPERTIES
    COMPILE_DEFINITIONS RIGSIGHT_VERSION="${PROJECT_VERSION}")
set_source_files_properties(base/gaussians.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Highway includes it again
target_compile_options(rigsight_base PRIVATE -fopenmp-simd)
target_compile_options(rigsight_sensors PRIVATE -fopenmp-simd -fno-trapping-math)
# The per-pixel loops live here. Packing three-float vectors into SIMD registers only stalls them.
foreach(layer optics render)
    target_compile_options(rigsight_${layer} PRIVATE
        -fopenmp-simd -fno-trapping-math -fno-tree-slp-vectorize $<$<CONFIG:Release>:-O3>)
endforeach()
# Its vectors hold eight floats, so AVX-512 would add little, and a mixed cluster would round in two ways.
target_compile_definitions(rigsight_render PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|(HWY_AVX2-1))")
# In a larger unit the compiler would inline less of them.
set_target_properties(rigsight_render PROPERTIES UNITY_BUILD OFF)
