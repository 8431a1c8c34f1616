/* Count the 8x8 Latin squares that stitches of one pip connect: a plain backtracker, row by row.
   It knows that odd pips keep to one shade, and drops a grid once a finished row shuts a piece in. */
#include <stdio.h>
#include <stdlib.h>

enum { N = 8 };
static int pip[N][N], in_row[N], in_column[N], seen[N][N];
static long grids;

/* Visit a piece among the rows up to `last`, and count its cells. */
static int visit(int row, int column, int last) {
    static const int steps[4][2] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    int cells = seen[row][column] = 1;
    for (int way = 0; way < 4; way++) {
        int r = row + steps[way][0], c = column + steps[way][1];
        if (r >= 0 && r <= last && c >= 0 && c < N && !seen[r][c] && abs(pip[r][c] - pip[row][column]) == 1)
            cells += visit(r, c, last);
    }
    return cells;
}

/* Whether every piece reaches the last row laid; in a full grid, whether there is just one. */
static int is_open(int last) {
    int cells = 0;
    for (int row = 0; row <= last; row++)
        for (int column = 0; column < N; column++) seen[row][column] = 0;
    for (int column = 0; column < (last == N - 1 ? 1 : N); column++)
        if (!seen[last][column]) cells += visit(last, column, last);
    return cells == (last + 1) * N;
}

static int may_stitch(int row, int column) {
    int here = pip[row][column];
    return (row && abs(pip[row - 1][column] - here) == 1) || abs(pip[row + 1][column] - here) == 1 ||
           (column && abs(pip[row][column - 1] - here) == 1) ||
           (column < N - 1 && abs(pip[row][column + 1] - here) == 1);
}

static void fill(int cell) {
    int row = cell / N, column = cell % N;
    if (!column && row && !is_open(row - 1)) return;
    if (row == N) {
        grids++;
        return;
    }
    for (int value = (row + column) % 2; value < N; value += 2) {
        int bit = 1 << value;
        if ((in_row[row] | in_column[column]) & bit) continue;
        pip[row][column] = value;
        if (row && !may_stitch(row - 1, column)) continue;
        in_row[row] ^= bit, in_column[column] ^= bit;
        fill(cell + 1);
        in_row[row] ^= bit, in_column[column] ^= bit;
    }
}

int main(void) {
    fill(0);
    printf("%ld\n", 2 * grids); /* counting the pips from the other end puts the odd ones on the other shade */
    return 0;
}
