pkg_check_modules(MYRIAD_FORMATS REQUIRED IMPORTED_TARGET GLOBAL spng libjpeg jansson freetype2)
find_path(MYRIAD_STB_INCLUDE stb_rect_pack.h PATH_SUFFIXES stb REQUIRED)

set(sources "")
set(shaders "")
foreach(module base gpu parallel draw sprites formats scene)
    file(GLOB found CONFIGURE_DEPENDS "${module}/*.c")
    list(APPEND sources ${found})
    file(GLOB found CONFIGURE_DEPENDS "${module}/*.wgsl")
    list(APPEND shaders ${found})
endforeach()

add_library(myriad_objects OBJECT ${sources})
myriad_embed_shaders(myriad_objects shaders.h ${shaders})
myriad_strict_warnings(myriad_objects)
target_compile_definitions(myriad_objects PRIVATE MYR_EXPORTING)
target_include_directories(myriad_objects PRIVATE . "${PROJECT_SOURCE_DIR}/include")
target_include_directories(myriad_objects SYSTEM PRIVATE "${MYRIAD_STB_INCLUDE}")
target_link_libraries(myriad_objects PRIVATE myriad::wgpu PkgConfig::MYRIAD_FORMATS)
set_target_properties(myriad_objects PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

add_library(myriad SHARED $<TARGET_OBJECTS:myriad_objects>)
add_library(myriad_static STATIC $<TARGET_OBJECTS:myriad_objects>)
foreach(library myriad myriad_static)
    target_include_directories(${library} PUBLIC "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(${library} PUBLIC myriad::wgpu $<$<BOOL:${UNIX}>:m>
                                     PRIVATE PkgConfig::MYRIAD_FORMATS)
endforeach()
