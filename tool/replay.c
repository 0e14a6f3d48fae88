#include "tool/replay.h"

#include "predict/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void replay_branch(struct replay *replay, const struct predictor *predictor,
                   const struct branches *branches, const struct branch *branch)
{
    ARRAY_RESIZE(replay->arms, branch->facts.arms);
    memcpy(replay->arms.items, branch_arms(branches, branch),
           branch->facts.arms * sizeof(struct arm));
    predictor_judge(predictor, branch, replay->arms.items, &replay->reasons);
}

bool replay_agrees(const struct replay *replay, const struct arm *recorded)
{
    for (int i = 0; i < replay->arms.count; i++)
        if (llround(replay->arms.items[i].probability * RECORDED_ONE) !=
            llround(recorded[i].probability * RECORDED_ONE))
            return false;
    return true;
}

void replay_free(struct replay *replay)
{
    free(replay->arms.items);
    free(replay->reasons.firings.items);
}
