/* Apart from sheet.c, so that a program with sheets in memory needs no decoder. */
#include "draw/objects.h"
#include "formats/sheet_file.h"
#include "scene/sheet.h"

myr_sheet myr_sheet_load_sized(myr_context *context, const char *path, const myr_sheet_desc *desc,
                               size_t desc_size) {
    myr_sheet_object *sheet = myr_sheet_start(context, desc, desc_size);
    if (!sheet)
        return (myr_sheet){0};
    return myr_sheet_finish(sheet, myr_sheet_read(myr_context_env(context), path, &sheet->desc,
                                                  &sheet->layout, myr_sheet_take_page, sheet));
}
