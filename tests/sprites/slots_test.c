/* Finding room in a pool from which sprites were removed. */
#include "sprites/slots.h"
#include "support/test.h"

static uint32_t take(myr_env *env, myr_slots *slots, uint32_t count) {
    uint32_t first = myr_slots_find(slots, count);
    for (uint32_t slot = first; slot < first + count; slot++)
        assert_int_equal(myr_slot_generation(slots, slot), MYR_FREE_SLOT);
    assert_ok(myr_slots_reserve(env, slots, first + count));
    myr_slots_take(slots, first, count, 1);
    return first;
}

/* A search of every gap for every run would make 10¹² steps of this. */
static void runs_pass_over_many_short_gaps(void **state) {
    (void)state;
    enum { SLOTS = 4000000, RUNS = 250000 };
    myr_env env = {0};
    myr_slots slots = {.first_generation = 1};
    take(&env, &slots, SLOTS);
    assert_ok(myr_slots_start_recycling(&env, &slots));
    for (uint32_t slot = 0; slot < SLOTS; slot += 2)
        myr_slots_release(&slots, slot);
    for (uint32_t i = 0; i < RUNS; i++) {
        uint32_t limit = slots.limit;
        assert_int_equal(take(&env, &slots, 2 + i % 7), limit);
        assert_int_equal(take(&env, &slots, 1), 0);
        myr_slots_release(&slots, 0);
    }
    myr_slots_reset(&env, &slots, 1);
}

static void bursts_reuse_the_room_of_those_that_went_before(void **state) {
    (void)state;
    enum { LIVE = 20000 };
    myr_env env = {0};
    myr_slots slots = {.first_generation = 1};
    assert_ok(myr_slots_start_recycling(&env, &slots));
    uint64_t seed = 1;
    for (uint32_t burst = 0; burst < 100000; burst++) {
        take(&env, &slots, 2 + test_random(&seed) % 14);
        while (slots.live > LIVE) {
            uint32_t slot = test_random(&seed) % slots.limit;
            if (myr_slot_generation(&slots, slot) != MYR_FREE_SLOT)
                myr_slots_release(&slots, slot);
        }
    }
    assert_in_range(slots.limit, LIVE, 4 * LIVE);
    myr_slots_reset(&env, &slots, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_pass_over_many_short_gaps),
        cmocka_unit_test(bursts_reuse_the_room_of_those_that_went_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
