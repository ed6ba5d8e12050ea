#include "formats/binary.h"
#include "formats/picture_file.h"

enum { BIG_ENDIAN_MARK = 0x4D4D, TIFF_MAGIC = 42, ENTRY_SIZE = 12, ORIENTATION_TAG = 0x0112 };

myr_orientation myr_exif_orientation(myr_bytes exif) {
    bool big = myr_read_u16(exif, 0, true) == BIG_ENDIAN_MARK;
    if (myr_read_u16(exif, 2, big) != TIFF_MAGIC)
        return MYR_ORIENTATION_UPRIGHT;
    myr_bytes directory = myr_bytes_from(exif, myr_read_u32(exif, 4, big));
    for (size_t i = 0; i < myr_read_u16(directory, 0, big); i++) {
        myr_bytes entry = myr_bytes_from(directory, 2 + i * ENTRY_SIZE);
        uint32_t value = myr_read_u16(entry, 8, big);
        if (myr_read_u16(entry, 0, big) == ORIENTATION_TAG && value >= MYR_ORIENTATION_UPRIGHT &&
            value <= MYR_ORIENTATION_TURN_LEFT)
            return (myr_orientation)value;
    }
    return MYR_ORIENTATION_UPRIGHT;
}
