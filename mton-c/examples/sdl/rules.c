#include "rules.h"

// -1 is off the grid.
static int beyond(const Board *board, int cell, int way) {
    int x = cell % board->width + (way == RIGHT) - (way == LEFT), y = cell / board->width + (way == DOWN) - (way == UP);
    return x < 0 || y < 0 || x >= board->width || y >= board->height ? -1 : y * board->width + x;
}

static bool is_floor(const Board *board, int cell) { return cell >= 0 && board->tiles[cell] == FLOOR; }

static int mirror_at(const Board *board, const State *state, int cell) {
    for (int i = 0; i < board->mirror_count; i++)
        if (state->mirrors[i] == cell) return i;
    return -1;
}

static mton_property field(const mton_entity *entity, const char *name) {
    mton_property found = {0};
    mton_property_get(&entity->ref, name, MTON_OUT(found));
    return found;
}

static void place(const mton_entity *it, Board *board, State *state, mton_problems *problems) {
    static const char *const WAYS[] = {"up", "right", "down", "left"};
    int cell = (int)it->y * board->width + (int)it->x;
    if (mton_str_is(it->kind, "player")) {
        state->player = (uint8_t)cell;
    } else if (mton_str_is(it->kind, "mirror") && board->mirror_count < MAX_MIRRORS) {
        if (mton_str_is(field(it, "slant").text, "rising")) state->rising |= (uint8_t)(1 << board->mirror_count);
        board->is_fixed[board->mirror_count] = field(it, "fixed").integer;
        state->mirrors[board->mirror_count++] = (uint8_t)cell;
    } else if (mton_str_is(it->kind, "lamp") && board->lamp_count < MAX_LAMPS) {
        for (int way = UP; way <= LEFT; way++)
            if (mton_str_is(field(it, "facing").text, WAYS[way])) board->lamps[board->lamp_count].way = way;
        board->lamps[board->lamp_count++].cell = cell;
        board->tiles[cell] = LAMP;
    } else {
        mton_problems_add(problems, (int32_t)it->x, (int32_t)it->y, "there is no room for this", "keep to a player, 6 mirrors and 4 lamps");
    }
}

static void start(const mton_level *level, void *board_bytes, void *state, mton_problems *problems) {
    Board *board = board_bytes;
    mton_str names[8];
    mton_entity entities[32];
    size_t count, crystals = 0, players = 0;
    if (level->width * level->height > MAX_CELLS || mton_tile_names(&level->ref, MTON_ALL(names), &count) ||
        mton_level_entities(&level->ref, MTON_ALL(entities), &count)) {
        mton_problems_add(problems, -1, -1, "this level has more than 256 cells, or too much in them", NULL);
        return;
    }
    board->width = (int)level->width;
    board->height = (int)level->height;
    for (int cell = 0; cell < board->width * board->height; cell++) {
        mton_str name = names[level->tiles[cell]];
        board->tiles[cell] = mton_str_is(name, "floor") ? FLOOR : mton_str_is(name, "crystal") ? CRYSTAL : WALL;
        crystals += board->tiles[cell] == CRYSTAL;
    }
    for (size_t i = 0; i < count; i++) {
        place(&entities[i], board, state, problems);
        players += mton_str_is(entities[i].kind, "player");
    }
    if (players != 1 || !crystals) mton_problems_add(problems, -1, -1, "a level needs one player, and a crystal", NULL);
}

static bool step(const void *board_bytes, void *state_bytes, char move) {
    const Board *board = board_bytes;
    State *state = state_bytes;
    if (move == 'x') {
        for (int way = UP; way <= LEFT; way++) {
            int mirror = mirror_at(board, state, beyond(board, state->player, way));
            if (mirror >= 0) state->rising ^= (uint8_t)(1 << mirror);
        }
        return true;
    }
    int way = move == 'u' ? UP : move == 'r' ? RIGHT : move == 'd' ? DOWN : LEFT;
    int to = beyond(board, state->player, way), mirror = mirror_at(board, state, to);
    if (!is_floor(board, to)) return false;
    if (mirror >= 0) {
        int behind = beyond(board, to, way);
        if (board->is_fixed[mirror] || !is_floor(board, behind) || mirror_at(board, state, behind) >= 0) return false;
        state->mirrors[mirror] = (uint8_t)behind;
    }
    state->player = (uint8_t)to;
    return true;
}

// Mirrors never join two beams, so one that leaves a lamp can't run in a ring.
void trace(const Board *board, const State *state, uint8_t beams[MAX_CELLS]) {
    memset(beams, 0, MAX_CELLS);
    for (int lamp = 0; lamp < board->lamp_count; lamp++) {
        int cell = board->lamps[lamp].cell, way = board->lamps[lamp].way;
        while ((cell = beyond(board, cell, way)) >= 0 && cell != state->player &&
               (board->tiles[cell] == FLOOR || board->tiles[cell] == CRYSTAL)) {
            int mirror = mirror_at(board, state, cell), entry = way ^ 2;
            if (mirror >= 0) way ^= state->rising >> mirror & 1 ? 1 : 3;
            beams[cell] |= (uint8_t)(1 << entry | 1 << way);
        }
    }
}

static bool is_won(const void *board_bytes, const void *state) {
    const Board *board = board_bytes;
    uint8_t beams[MAX_CELLS];
    trace(board, state, beams);
    for (int cell = 0; cell < board->width * board->height; cell++)
        if (board->tiles[cell] == CRYSTAL && !beams[cell]) return false;
    return true;
}

static void show(const void *board_bytes, const void *state_bytes, char *cells) {
    const Board *board = board_bytes;
    const State *state = state_bytes;
    uint8_t beams[MAX_CELLS];
    trace(board, state, beams);
    for (int cell = 0; cell < board->width * board->height; cell++) cells[cell] = (beams[cell] ? "#+*" : "#.c>")[board->tiles[cell]];
    for (int i = 0; i < board->lamp_count; i++) cells[board->lamps[i].cell] = "^>v<"[board->lamps[i].way];
    for (int i = 0; i < board->mirror_count; i++) cells[state->mirrors[i]] = state->rising >> i & 1 ? '/' : '\\';
    cells[state->player] = '@';
}

const mton_rules RULES = {"prism", "udlrx", sizeof(Board), sizeof(State), start, step, is_won, show};
