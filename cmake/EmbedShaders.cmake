# myriad_embed_shaders(TARGET HEADER FILE...) compiles WGSL files into TARGET.
# The generated HEADER declares draw/cull.wgsl as `const myr_wgsl myr_wgsl_draw_cull`.
#
# Run as a script, this file writes the C source of one shader.
if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${INPUT}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(MD5 "${INPUT}" hash)
    string(SUBSTRING "${hash}" 0 16 hash)
    file(WRITE "${OUTPUT}"
        "#include \"gpu/wgsl.h\"\n"
        "static const unsigned char text[] = {${bytes}0};\n"
        "const myr_wgsl ${SYMBOL} = {\"${NAME}\", (const char *)text, 0x${hash}U, false};\n")
    return()
endif()

function(myriad_embed_shaders target header)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
    set(declarations "#pragma once\n#include \"gpu/wgsl.h\"\n")
    foreach(path IN LISTS ARGN)
        get_filename_component(path "${path}" ABSOLUTE)
        file(RELATIVE_PATH name "${CMAKE_CURRENT_SOURCE_DIR}" "${path}")
        string(REGEX REPLACE "\\.wgsl$" "" symbol "myr_wgsl_${name}")
        string(MAKE_C_IDENTIFIER "${symbol}" symbol)
        add_custom_command(
            OUTPUT "${folder}/${symbol}.c"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${path}" "-DOUTPUT=${folder}/${symbol}.c"
                    "-DNAME=${name}" "-DSYMBOL=${symbol}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS "${path}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            COMMENT "Embedding ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE "${folder}/${symbol}.c")
        string(APPEND declarations "extern const myr_wgsl ${symbol};\n")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/${header}" CONTENT "${declarations}" @ONLY)
    target_include_directories(${target} PRIVATE "${folder}" "${PROJECT_SOURCE_DIR}/src")
endfunction()
