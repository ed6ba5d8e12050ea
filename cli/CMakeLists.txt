# It is linked statically because it checks files through functions that the shared library hides.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(myriad_cli ${sources})
set_target_properties(myriad_cli PROPERTIES OUTPUT_NAME myriad)
myriad_strict_warnings(myriad_cli)
target_include_directories(myriad_cli PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(myriad_cli PRIVATE myriad_app_static PkgConfig::MYRIAD_FORMATS)
