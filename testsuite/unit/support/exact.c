#include "testsuite/unit/support/exact.h"

#include "testsuite/unit/support/testing.h"

#include <gmp.h>
#include <stdlib.h>

uint64_t exact_result(enum exact_operation operation, uint64_t a, uint64_t b, uint64_t largest)
{
    mpq_t x, y;
    mpz_t rounded;
    mpq_inits(x, y, NULL);
    mpz_init(rounded);
    mpq_set_ui(x, a, 1);
    mpq_set_ui(y, b, operation == EXACT_APPLY ? PROBABILITY_ONE : 1);
    mpq_canonicalize(y);
    (operation == EXACT_ADD ? mpq_add : operation == EXACT_SUBTRACT ? mpq_sub : mpq_mul)(x, x, y);
    mpq_set_ui(y, 1, 2);
    mpq_add(x, x, y);
    mpz_fdiv_q(rounded, mpq_numref(x), mpq_denref(x));
    uint64_t result = mpz_sgn(rounded) < 0               ? 0
                      : mpz_cmp_ui(rounded, largest) > 0 ? largest
                                                         : mpz_get_ui(rounded);
    mpq_clears(x, y, NULL);
    mpz_clear(rounded);
    return result;
}

/* Leaves only the diagonal and the last column. No pivot is 0 if every loop can be left. */
static void eliminate(int n, mpq_t rows[n][n + 1])
{
    mpq_t factor, product;
    mpq_inits(factor, product, NULL);
    for (int pivot = 0; pivot < n; pivot++) {
        assert_holds(mpq_sgn(rows[pivot][pivot]) > 0);
        for (int row = 0; row < n; row++) {
            if (row == pivot || !mpq_sgn(rows[row][pivot]))
                continue;
            mpq_div(factor, rows[row][pivot], rows[pivot][pivot]);
            for (int column = pivot; column <= n; column++) {
                mpq_mul(product, factor, rows[pivot][column]);
                mpq_sub(rows[row][column], rows[row][column], product);
            }
        }
    }
    mpq_clears(factor, product, NULL);
}

double *exact_frequencies_from(const struct graph *graph, const double *share, int source)
{
    int n = graph->blocks.count;
    mpq_t(*rows)[n + 1] = allocate_zeroed(n, sizeof *rows);
    mpq_t term;
    mpq_init(term);
    for (int row = 0; row < n; row++)
        for (int column = 0; column <= n; column++) {
            mpq_init(rows[row][column]);
            mpq_set_ui(rows[row][column], column == row || (column == n && row == source), 1);
        }
    FOR_EDGES (e, graph) {
        mpq_ptr cell = rows[edge_target(graph, e)][edge_source(graph, e)];
        mpq_set_d(term, share[e]);
        mpq_sub(cell, cell, term);
    }
    eliminate(n, rows);
    double *frequency = allocate_zeroed(n, sizeof *frequency);
    for (int row = 0; row < n; row++) {
        mpq_div(term, rows[row][n], rows[row][row]);
        frequency[row] = mpq_get_d(term);
        for (int column = 0; column <= n; column++)
            mpq_clear(rows[row][column]);
    }
    mpq_clear(term);
    free(rows);
    return frequency;
}
