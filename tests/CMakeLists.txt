pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
file(GLOB shaders CONFIGURE_DEPENDS */*.wgsl)
add_library(test_support STATIC ${support})
myriad_embed_shaders(test_support test_shaders.h ${shaders})
target_include_directories(test_support PUBLIC . "${PROJECT_SOURCE_DIR}/src"
    "${CMAKE_CURRENT_BINARY_DIR}/generated/test_support")
target_compile_definitions(test_support PUBLIC
    TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEST_BINARY_DIR="${PROJECT_BINARY_DIR}"
    TEST_HAS_WINDOW=$<BOOL:${MYRIAD_WINDOW}>)
target_link_libraries(test_support PUBLIC
    myriad_static PkgConfig::MYRIAD_FORMATS PkgConfig::CMOCKA ${CMAKE_DL_LIBS})

# The tests of the app run this, and so also try the shared libraries.
add_executable(app_subject app/subject.c)
target_link_libraries(app_subject PRIVATE myriad_app)

get_target_property(wgpu_library myriad::wgpu IMPORTED_LOCATION)
get_target_property(wgpu_includes myriad::wgpu INTERFACE_INCLUDE_DIRECTORIES)
list(GET wgpu_includes -1 wgpu_include)

# Each tests/AREA/NAME_test.c is one program, build/tests/AREA_NAME.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.c)
foreach(source IN LISTS programs)
    string(REGEX REPLACE "(.*)/(.*)_test\\.c" "\\1_\\2" name "${source}")
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    if(name MATCHES "^(cli|examples|bench)_")
        add_dependencies(${name} myriad_programs)
    elseif(name MATCHES "^app_")
        add_dependencies(${name} app_subject)
        target_link_libraries(${name} PRIVATE myriad_app_static)
    elseif(name MATCHES "^build_")
        add_dependencies(${name} myriad_app myriad_app_static)
        target_compile_definitions(${name} PRIVATE
            TEST_CC="${CMAKE_C_COMPILER}" TEST_CFLAGS="${CMAKE_C_FLAGS}"
            TEST_WGPU_INCLUDE="${wgpu_include}" TEST_WGPU_LIBRARY="${wgpu_library}")
    endif()
endforeach()
