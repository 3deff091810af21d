file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(rigsight_widgets STATIC ${sources})
set_target_properties(rigsight_widgets PROPERTIES AUTOMOC ON)
rigsight_precompile(rigsight_widgets <QApplication> <QBoxLayout> <QLabel> <QPainter> <QWidget>)
rigsight_balance_batches(rigsight_widgets)
rigsight_optimise_lightly(rigsight_widgets)
target_compile_definitions(rigsight_widgets PUBLIC QT_NO_KEYWORDS)
target_link_libraries(rigsight_widgets
    PUBLIC rigsight_api Qt6::Widgets Qt6::OpenGL
    PRIVATE Qt6::Concurrent Qt6::Svg Qt6::3DCore Qt6::3DRender PkgConfig::markdown vtk)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER resources EXCLUDE REGEX "/presets/[^/]*$")
qt_add_resources(rigsight_widgets resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
