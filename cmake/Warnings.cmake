option(MYRIAD_WERROR "Treat the compiler's warnings as errors" OFF)

function(myriad_strict_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${MYRIAD_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wno-overlength-strings
            -Wno-missing-field-initializers $<$<BOOL:${MYRIAD_WERROR}>:-Werror>)
    endif()
endfunction()
