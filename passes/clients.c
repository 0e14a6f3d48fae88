#include "passes/clients.h"

#include "passes/estimate.h"
#include "passes/handles.h"
#include "passes/host_clients.h"
#include "passes/options.h"
#include "passes/origins.h"
#include "predict/rules.h"

#include <math.h>

enum { MOMENTS = ODDS_REPAIRED + 1 };

static ARRAY(struct listener {
    odds_listener *call;
    void *data;
}) listeners[MOMENTS];

struct guesser {
    odds_predictor *call;
    void *data;
};

static bool any_predicts, is_predicting;
static const struct odds_event *current_event;
/* The function that predictors were last asked about, while it is open. */
static struct odds_function *predicted;

const char *clients_listen(enum odds_moment moment, odds_listener *listener, void *data)
{
    if ((unsigned)moment >= MOMENTS || !listener)
        return "there is no such moment, or no listener";
    *ARRAY_ADD(listeners[moment]) = (struct listener){listener, data};
    return NULL;
}

static double ask(void *data, const union view *view, int edge)
{
    const struct guesser *guesser = data;
    void *body = host->clients->chosen();
    if (!predicted || predicted->body != body)
        predicted = handles_open(body);
    is_predicting = true;
    double probability =
        guesser->call(odds_interface(), &(struct odds_arm){predicted, edge, view}, guesser->data);
    is_predicting = false;
    host->clients->choose(body);
    return probability >= 0 ? fmin(probability, 1) : -1;
}

const char *clients_add_predictor(const char *name, enum odds_combination combination,
                                  odds_predictor *predictor, void *data)
{
    if (!options_predicts() || options.disable)
        return "odds is not predicting";
    if (!name || !predictor || (unsigned)combination > ODDS_DEMPSTER_SHAFER)
        return "a predictor needs a name, a combination and a function";
    if (is_predicting)
        return "a predictor cannot add another";
    struct guesser *guesser = allocate_zeroed(1, sizeof *guesser);
    *guesser = (struct guesser){predictor, data};
    const char *obstacle = rules_add_caller(
        estimate_predictor(), name, combination == ODDS_FIRST_MATCH ? COMBINE_FIRST : COMBINE_DS,
        ask, guesser);
    if (obstacle)
        free(guesser);
    any_predicts |= !obstacle;
    return obstacle;
}

const char *clients_obstacle(void)
{
    if (is_predicting)
        return "a predictor only gives its opinion";
    return current_event && current_event->moment >= ODDS_BROKEN
               ? "the profile is being checked; wait for ODDS_AFTER_PASS"
               : NULL;
}

bool clients_just_inlined(void)
{
    return current_event && current_event->moment == ODDS_INLINED;
}

bool clients_are_present(void)
{
    return origins_are_kept;
}

bool clients_want_checks(void)
{
    return listeners[ODDS_BROKEN].count;
}

bool clients_predict(void)
{
    return any_predicts;
}

static void announce(enum odds_moment moment, int pass, int faults)
{
    if (!listeners[moment].count)
        return;
    void *body = host->clients->chosen();
    struct odds_event event = {moment, handles_open(body),
                               pass == NONE ? NULL : pipeline_pass(pass)->name, faults};
    current_event = &event;
    for (int i = 0; i < listeners[moment].count; i++)
        listeners[moment].items[i].call(odds_interface(), &event, listeners[moment].items[i].data);
    current_event = NULL;
    handles_close_all();
    host->clients->choose(body);
}

void clients_estimated(void)
{
    announce(ODDS_ESTIMATED, NONE, 0);
}

void clients_after_pass(int pass)
{
    if (!clients_are_present())
        return;
    handles_close_all();
    if (pipeline_pass(pass)->role == ROLE_INLINES)
        announce(ODDS_INLINED, pass, 0);
    announce(ODDS_AFTER_PASS, pass, 0);
}

void clients_broken(int pass, int findings)
{
    announce(ODDS_BROKEN, pass, findings);
}

void clients_repaired(int pass)
{
    announce(ODDS_REPAIRED, pass, 0);
}
