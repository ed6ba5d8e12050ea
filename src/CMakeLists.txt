pkg_check_modules(MYRIAD_FORMATS REQUIRED IMPORTED_TARGET GLOBAL
    spng libjpeg jansson freetype2 expat>=2.4 zlib libzstd)
find_path(MYRIAD_STB_INCLUDE stb_rect_pack.h PATH_SUFFIXES stb REQUIRED)

# Compiles the sources once, as NAME_objects, for the shared NAME and the static NAME_static.
function(myriad_add_library name)
    add_library(${name}_objects OBJECT ${ARGN})
    myriad_strict_warnings(${name}_objects)
    target_compile_definitions(${name}_objects PRIVATE MYR_EXPORTING)
    target_include_directories(${name}_objects PRIVATE . "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(${name}_objects PRIVATE myriad::wgpu)
    set_target_properties(${name}_objects PROPERTIES
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

    add_library(${name} SHARED $<TARGET_OBJECTS:${name}_objects>)
    add_library(${name}_static STATIC $<TARGET_OBJECTS:${name}_objects>)
    set_target_properties(${name} PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        target_link_options(${name} PRIVATE
            "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
    endif()
    if(NOT WIN32) # There, the shared one's import library has this name.
        set_target_properties(${name}_static PROPERTIES OUTPUT_NAME ${name})
    endif()
    foreach(library ${name} ${name}_static)
        add_library(myriad::${library} ALIAS ${library})
        target_include_directories(${library} PUBLIC "${PROJECT_SOURCE_DIR}/include")
        set_target_properties(${library} PROPERTIES
            ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
            LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    endforeach()
endfunction()

# Links a dependency that users of the library do not see.
function(myriad_link_privately name dependency)
    foreach(target ${name}_objects ${name} ${name}_static)
        target_link_libraries(${target} PRIVATE ${dependency})
    endforeach()
endfunction()

set(sources "")
set(shaders "")
foreach(module base gpu parallel draw sprites tiles formats scene)
    file(GLOB found CONFIGURE_DEPENDS "${module}/*.c")
    list(APPEND sources ${found})
    file(GLOB found CONFIGURE_DEPENDS "${module}/*.wgsl")
    list(APPEND shaders ${found})
endforeach()

myriad_add_library(myriad ${sources})
myriad_embed_shaders(myriad_objects shaders.h ${shaders})
target_include_directories(myriad_objects SYSTEM PRIVATE "${MYRIAD_STB_INCLUDE}")
myriad_link_privately(myriad PkgConfig::MYRIAD_FORMATS)
foreach(library myriad myriad_static)
    target_link_libraries(${library} PUBLIC myriad::wgpu $<$<BOOL:${UNIX}>:m>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS app/*.c)
if(MYRIAD_WINDOW)
    file(GLOB window_sources CONFIGURE_DEPENDS app/window/*.c)
    list(FILTER sources EXCLUDE REGEX "/no_window\\.c$")
    myriad_add_library(myriad_app ${sources} ${window_sources})
    pkg_check_modules(MYRIAD_SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
    myriad_link_privately(myriad_app PkgConfig::MYRIAD_SDL)
else()
    myriad_add_library(myriad_app ${sources})
endif()
target_link_libraries(myriad_app PUBLIC myriad)
target_link_libraries(myriad_app_static PUBLIC myriad_static)

# The shared core hides this, so the shared app has a copy of its own.
target_sources(myriad_app PRIVATE base/file_system.c)
target_include_directories(myriad_app PRIVATE .)
set_target_properties(myriad_app PROPERTIES C_VISIBILITY_PRESET hidden)
