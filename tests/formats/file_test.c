/* Reading and writing files, their paths, and telling what they hold. */
#define _POSIX_C_SOURCE 200809L

#include "formats/picture_file.h"
#include "support/files.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static myr_bytes text_bytes(const char *text) {
    return (myr_bytes){(const uint8_t *)text, strlen(text)};
}

static void check_holds(const char *path, const char *text) {
    myr_bytes bytes;
    assert_ok(myr_file_read(&test_env, path, 100, &bytes));
    assert_int_equal(bytes.size, strlen(text));
    assert_string_equal((const char *)bytes.data, text);
    myr_bytes_free(&test_env, &bytes);
}

static void a_written_file_reads_back_and_changes_its_stamp(void **state) {
    (void)state;
    const char *path = "héros à l'été 雪.txt";
    assert_int_equal(myr_file_stamp(path), 0);
    assert_ok(myr_file_write(&test_env, path, text_bytes("first")));
    check_holds(path, "first");
    uint64_t stamp = myr_file_stamp(path);
    assert_ok(myr_file_write(&test_env, path, (myr_bytes){0}));
    check_holds(path, "");
    assert_int_not_equal(myr_file_stamp(path), stamp);
}

static void a_failed_write_leaves_the_old_file_and_nothing_else(void **state) {
    (void)state;
    assert_runs("mkdir full && printf old >full/a.png");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}), 0);
    myr_status status = myr_file_write(&test_env, "full/a.png", text_bytes("more than fits"));
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(status, MYR_ERROR_FILE);
    assert_error(&test_env.error, MYR_ERROR_FILE, "cannot write the file: File too large");
    assert_string_equal(test_env.error.file, "full/a.png");
    check_holds("full/a.png", "old");
    assert_string_equal(test_shell("ls -A full")->out, "a.png\n");
}

static void a_write_keeps_links_and_permissions(void **state) {
    (void)state;
    assert_runs("printf old >private && chmod 600 private && ln -s private link");
    assert_ok(myr_file_write(&test_env, "link", text_bytes("new")));
    check_holds("private", "new");
    assert_runs("test -L link && ls -l private | grep -q '^-rw-------'");
}

static void a_pipe_is_written_and_read_in_place(void **state) {
    (void)state;
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_ok(myr_file_write(&test_env, path, text_bytes("one, and ")));
    assert_ok(myr_file_write(&test_env, path, text_bytes("then another")));
    close(ends[1]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    check_holds(path, "one, and then another");
    close(ends[0]);
}

static void a_bad_path_names_its_cause(void **state) {
    (void)state;
    static const struct {
        const char *path;
        myr_status status;
        const char *words;
    } cases[] = {{NULL, MYR_ERROR_ARGUMENT, "null"},
                 {"", MYR_ERROR_ARGUMENT, "empty"},
                 {".", MYR_ERROR_FILE, "Is a directory"},
                 {"no folder/a.png", MYR_ERROR_FILE, "No such file or directory"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_bytes bytes;
        assert_int_equal(myr_file_read(&test_env, cases[i].path, 9, &bytes), cases[i].status);
        assert_error(&test_env.error, cases[i].status, cases[i].words);
        assert_int_equal(myr_file_write(&test_env, cases[i].path, bytes), cases[i].status);
        assert_error(&test_env.error, cases[i].status, cases[i].words);
    }
}

static void a_file_past_the_limit_is_refused(void **state) {
    (void)state;
    myr_bytes bytes;
    assert_int_equal(myr_file_read(&test_env, "/dev/zero", 5000, &bytes), MYR_ERROR_LIMIT);
    assert_error(&test_env.error, MYR_ERROR_LIMIT, "limit of 5000 bytes");
    test_write_file("huge.png", "", 0);
    assert_int_equal(truncate("huge.png", (off_t)3 << 30), 0);
    myr_picture picture;
    assert_int_equal(myr_picture_read(&test_env, "huge.png", &picture), MYR_ERROR_LIMIT);
    assert_true(test_seen.largest < 1 << 20);
}

static void a_name_resolves_against_the_file_that_holds_it(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.json", "b.png", "b.png"},
        {"art/a.json", "./b.png", "art/b.png"},
        {"my art/a.json", "..\\décor\\b c.png", "my art/../décor/b c.png"},
        {"art/a.json", "/data/b.png", "/data/b.png"},
        {"art/a.json", "C:\\art\\b.png", "C:/art/b.png"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        char *path = myr_path_resolve(&test_env, cases[i][0], cases[i][1]);
        assert_string_equal(path, cases[i][2]);
        myr_free(&test_env, path);
    }
    assert_true(myr_path_has_extension("art/A.JSON", ".json"));
    assert_false(myr_path_has_extension("a.json/b", ".json"));
    assert_false(myr_path_has_extension("a.json5", ".json"));
}

static void a_picture_is_known_by_its_content(void **state) {
    (void)state;
    static const char *const names[] = {"photo.JPG", "sheet.json", "no extension"};
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        myr_picture picture;
        test_write_png(names[i], (myr_pixels){"\1\2\3\4", 1, 1});
        assert_ok(myr_picture_read(&test_env, names[i], &picture));
        assert_memory_equal(picture.rgba, "\1\2\3\4", 4);
        myr_picture_free(&test_env, &picture);
    }
}

static void what_is_no_picture_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.png", "", "it is empty"},
        {"a.png", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"a.png", "\n\n<!doctype HTML>\n<title>Not found</title>", "a web page"},
        {"a.png", "GIF89a", "GIF files are not supported; save the picture as PNG or JPEG"},
        {"a.jpg", "RIFF....WEBPVP8 ", "WebP files are not supported"},
        {"a.png", "....\xE0\xA5", "the Aseprite file is cut short"},
        {"a.TGA", "no signature", "TGA files are not supported"},
        {"a.png", "hello", "not a PNG, JPEG or Aseprite file"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_picture picture;
        test_write_file(cases[i][0], cases[i][1], strlen(cases[i][1]));
        assert_int_equal(myr_picture_read(&test_env, cases[i][0], &picture), MYR_ERROR_FORMAT);
        assert_error(&test_env.error, MYR_ERROR_FORMAT, cases[i][2]);
        assert_string_equal(test_env.error.file, cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(a_written_file_reads_back_and_changes_its_stamp),
        test_watched(a_failed_write_leaves_the_old_file_and_nothing_else),
        test_watched(a_write_keeps_links_and_permissions),
        test_watched(a_pipe_is_written_and_read_in_place),
        test_watched(a_bad_path_names_its_cause),
        test_watched(a_file_past_the_limit_is_refused),
        test_watched(a_name_resolves_against_the_file_that_holds_it),
        test_watched(a_picture_is_known_by_its_content),
        test_watched(what_is_no_picture_is_named),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
