# The program finds its parts from its own place, so bin, lib/rigsight and share/rigsight are fixed.

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)
set(application_id org.rigsight.Rigsight)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

set(programs rigsight)
if(RIGSIGHT_WINDOW)
    list(APPEND programs rigsight-window)
endif()
# Libraries from outside the system's folders, such as conda's, are still found once installed.
set_target_properties(${programs} codecs_module clouds_module cad_module video_module PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} DESTINATION bin)
install(TARGETS codecs_module clouds_module cad_module video_module DESTINATION lib/rigsight)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/rigsight/denoiser DESTINATION lib/rigsight OPTIONAL PATTERN *.txt EXCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/rigsight/denoiser/ DESTINATION share/doc/rigsight/notices/OpenImageDenoise
    OPTIONAL FILES_MATCHING PATTERN *.txt)
install(DIRECTORY models resources/presets sdk DESTINATION share/rigsight)
install(DIRECTORY docs DESTINATION share/doc/rigsight)
install(FILES README.md CONTRIBUTING.md CHANGELOG.md DESTINATION share/doc/rigsight)

add_custom_command(OUTPUT ${generated}/rigsight.1.gz
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND bash ${packaging}/man_page.sh $<TARGET_FILE:rigsight> ${generated}/rigsight.1.gz
    DEPENDS rigsight ${packaging}/man_page.sh)
add_custom_target(man_page ALL DEPENDS ${generated}/rigsight.1.gz)
file(MAKE_DIRECTORY ${generated})
file(CREATE_LINK rigsight.1.gz ${generated}/rigsight-window.1.gz SYMBOLIC)
install(FILES ${generated}/rigsight.1.gz ${generated}/rigsight-window.1.gz DESTINATION share/man/man1)
# For the manual's links.
file(CREATE_LINK ../../rigsight/sdk ${generated}/sdk SYMBOLIC)
file(CREATE_LINK copyright ${generated}/LICENSE SYMBOLIC)
install(FILES ${generated}/sdk ${generated}/LICENSE DESTINATION share/doc/rigsight)
install(FILES scripts/packages.txt DESTINATION share/doc/rigsight/scripts)
install(FILES ${packaging}/completion.bash DESTINATION share/bash-completion/completions RENAME rigsight)

install(FILES ${packaging}/${application_id}.desktop DESTINATION share/applications)
install(FILES ${packaging}/${application_id}.metainfo.xml DESTINATION share/metainfo)
install(FILES ${packaging}/file_types.xml DESTINATION share/mime/packages RENAME ${application_id}.xml)
install(FILES resources/icons/rigsight.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${application_id}.svg)
install(FILES ${packaging}/copyright DESTINATION share/doc/rigsight)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${generated}/RigsightConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(DIRECTORY sdk/rigsight DESTINATION include COMPONENT dev)
install(FILES ${packaging}/RigsightConfig.cmake ${generated}/RigsightConfigVersion.cmake
    DESTINATION share/cmake/Rigsight COMPONENT dev)
