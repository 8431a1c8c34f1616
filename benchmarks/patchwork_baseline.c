/* Patchwork's perft and random games in C: the algorithm of quiltsolve/patchwork, step for step.
 * patchwork_speed.py writes the patch tables to tables.h. */
#include <stdint.h>

#include "tables.h"

typedef unsigned __int128 Wide;
typedef struct { Wide quilt; int64_t buttons, income, time, bonus; } Player;
typedef struct { Wide front, back; int64_t size; } Circle;
typedef struct { Player mover, other; Circle circle; int64_t seat, leather, leather_due; } State;

enum { ADVANCE = 0x7FFF, MAX_MOVES = 1345, LAST_SPACE = 53, PER_WORD = 21, ROW = 10 };
static const Wide BOARD = (Wide)BOARD_HIGH << 64 | BOARD_LOW;

static inline int count(Wide x) { return __builtin_popcountll(x) + __builtin_popcountll(x >> 64); }
static inline int lowest(Wide x) { return (uint64_t)x ? __builtin_ctzll(x) : 64 + __builtin_ctzll(x >> 64); }
static inline int paydays_after(int64_t space) { return __builtin_popcountll(INCOME_MASK >> (space + 1)); }
static inline int is_over(const State *s) { return s->mover.time == LAST_SPACE && !s->leather_due; }
static inline int64_t score(const Player *p) { return p->buttons + p->bonus - 2 * count(BOARD & ~p->quilt); }

static inline Wide anchors(Wide empty, int shape) {
    Wide found = BOARD;
    for (uint64_t bits = SHAPE_BITS[shape]; bits; bits &= bits - 1) found &= empty >> __builtin_ctzll(bits);
    return found;
}

static inline int has_seven(Wide quilt) {
    Wide run = quilt & quilt >> 1;
    run &= run >> 2;
    run &= run >> 3;
    run &= run >> ROW;
    run &= run >> 2 * ROW;
    return (run & run >> 3 * ROW) != 0;
}

static inline Circle take(Circle c, int patch) {
    for (;;) {
        int first = c.front & 63;
        c = (Circle){c.front >> 6 | (c.back & 63) << 6 * (PER_WORD - 1), c.back >> 6, c.size - 1};
        if (first == patch) return c;
        if (c.size < PER_WORD) c.front |= (Wide)first << 6 * c.size;
        else c.back |= (Wide)first << 6 * (c.size - PER_WORD);
        c.size++;
    }
}

static inline int offered(const State *s, int slot) {
    if (s->leather_due) return slot == 0 ? 0 : -1;
    int patch = s->circle.front >> 6 * slot & 63;
    return patch && COST[patch] <= s->mover.buttons ? patch : -1;
}

static inline State play(State s, int move) {
    Player me = s.mover;
    int64_t end;
    if (move == ADVANCE) {
        end = s.other.time < LAST_SPACE ? s.other.time + 1 : LAST_SPACE;
        me.buttons += end - me.time;
    } else {
        int patch = SHAPE_PATCH[move >> 7];
        me.quilt |= (Wide)SHAPE_BITS[move >> 7] << (move & 127);
        if (me.bonus + s.other.bonus == 0 && has_seven(me.quilt)) me.bonus = 7;
        if (patch) s.circle = take(s.circle, patch);
        me.buttons -= COST[patch];
        me.income += INCOME[patch];
        end = me.time + TIME[patch] < LAST_SPACE ? me.time + TIME[patch] : LAST_SPACE;
    }
    me.buttons += me.income * (paydays_after(me.time) - paydays_after(end));
    me.time = end;
    int64_t leather = s.leather >> (end + 1) << (end + 1);
    s.leather_due = leather != s.leather && me.quilt != BOARD;
    s.leather = leather;
    if (s.leather_due || end <= s.other.time) s.mover = me;
    else s.mover = s.other, s.other = me, s.seat = 1 - s.seat;
    return s;
}

static inline int list_moves(const State *s, int16_t *out) {
    if (is_over(s)) return 0;
    int size = !s->leather_due;
    out[0] = ADVANCE;
    for (int slot = 0; slot < 3; slot++) {
        int patch = offered(s, slot);
        if (patch < 0) continue;
        for (int shape = FIRST_SHAPE[patch]; shape < FIRST_SHAPE[patch + 1]; shape++)
            for (Wide found = anchors(BOARD & ~s->mover.quilt, shape); found; found &= found - 1)
                out[size++] = shape << 7 | lowest(found);
    }
    return size;
}

static inline int count_moves(const State *s) {
    if (is_over(s)) return 0;
    int total = !s->leather_due;
    for (int slot = 0; slot < 3; slot++) {
        int patch = offered(s, slot);
        if (patch < 0) continue;
        for (int shape = FIRST_SHAPE[patch]; shape < FIRST_SHAPE[patch + 1]; shape++)
            total += count(anchors(BOARD & ~s->mover.quilt, shape));
    }
    return total;
}

static int64_t count_sequences(const State *s, int depth) {
    int16_t moves[MAX_MOVES];
    int64_t total = 0;
    for (int i = 0, size = list_moves(s, moves); i < size; i++) {
        State child = play(*s, moves[i]);
        total += depth == 2 ? count_moves(&child) : count_sequences(&child, depth - 1);
    }
    return total;
}

static inline int random_below(uint64_t *seed, int limit) {
    uint64_t x = *seed ^ 0x61C8864680B583EB;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27) * 0x94D049BB133111EB;
    *seed = x ^ x >> 31;
    return (*seed & 0xFFFFFFFF) * limit >> 32;
}

static inline int random_move(const State *s, uint64_t *seed) {
    struct { Wide anchors; int shape, first; } shapes[24];
    int size = 0, total = !s->leather_due;
    for (int slot = 0; slot < 3; slot++) {
        int patch = offered(s, slot);
        if (patch < 0) continue;
        for (int shape = FIRST_SHAPE[patch]; shape < FIRST_SHAPE[patch + 1]; shape++, size++) {
            shapes[size].anchors = anchors(BOARD & ~s->mover.quilt, shape);
            shapes[size].shape = shape;
            shapes[size].first = total;
            total += count(shapes[size].anchors);
        }
    }
    int index = random_below(seed, total);
    if (index == 0 && !s->leather_due) return ADVANCE;
    while (shapes[--size].first > index) {}
    Wide found = shapes[size].anchors;
    for (int i = shapes[size].first; i < index; i++) found &= found - 1;
    return shapes[size].shape << 7 | lowest(found);
}

static State opening(const int64_t *ids) {
    State s = {.mover.buttons = 5, .other.buttons = 5, .circle.size = 33, .leather = LEATHER_MASK};
    for (int i = 0; i < PER_WORD; i++) s.circle.front |= (Wide)ids[i] << 6 * i;
    for (int i = PER_WORD; i < 33; i++) s.circle.back |= (Wide)ids[i] << 6 * (i - PER_WORD);
    return s;
}

int64_t perft(const int64_t *circle, int depth) {
    State start = opening(circle);
    return count_sequences(&start, depth);
}

int64_t play_random_games(const int64_t *circle, int games) {
    uint64_t seed = 1;
    int64_t total = 0;
    for (State start = opening(circle); games--;) {
        State s = start;
        while (!is_over(&s)) s = play(s, random_move(&s, &seed));
        total += (1 - 2 * s.seat) * (score(&s.mover) - score(&s.other));
    }
    return total;
}
