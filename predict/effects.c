#include "predict/effects.h"

#include <inttypes.h>
#include <stdlib.h>

static void set_everything(struct accesses *accesses, bool everything)
{
    accesses->everything = everything;
    accesses->list.count = 0;
}

void effects_complete(struct effects *effects)
{
    unsigned possible = effects->returns_value ? USE_ANY : USE_ANY & ~USE_RETURNED;
    if (effects->has_twins)
        set_everything(&effects->loads, true);
    if (effects->is_const) {
        set_everything(&effects->loads, false);
        possible &= ~(USE_READ | USE_RETURNED_INDIRECTLY);
    }
    if (effects->is_const || effects->is_pure) {
        set_everything(&effects->stores, false);
        effects->writes_errno = false;
        possible &= ~(USE_CLOBBERED | USE_ESCAPES);
    }
    effects->writes_errno |= effects->stores.everything;
    for (int i = 0; i < effects->parameters.count; i++) {
        unsigned *uses = &effects->parameters.items[i];
        *uses = *uses & USE_AT_ALL ? *uses : 0;
        *uses = (*uses | (effects->has_twins ? USE_AT_ALL | USE_READ : 0)) & possible;
    }
}

static char *describe_access(const char *verb, const struct access *access)
{
    char *text = format_text("%s ", verb);
    if (access->parameter == ACCESS_ANYWHERE) {
        append_text(&text, "memory");
    } else if (access->has_offset && access->extent > 0) {
        bool in_bytes = access->offset % 8 == 0 && access->extent % 8 == 0;
        int unit = in_bytes ? 8 : 1;
        append_text(&text, "%s %" PRId64 " to %" PRId64 " at parameter %d",
                    in_bytes ? "bytes" : "bits", access->offset / unit,
                    access->offset / unit + (access->extent / unit - 1), access->parameter + 1);
    } else {
        append_text(&text, "memory at parameter %d", access->parameter + 1);
    }
    if (access->base_set && access->base_set != access->ref_set)
        append_text(&text, " (alias set %d within %d)", access->ref_set, access->base_set);
    else if (access->ref_set)
        append_text(&text, " (alias set %d)", access->ref_set);
    return text;
}

static char *describe_parameter(int number, unsigned uses)
{
    static const struct {
        unsigned direct, indirect;
        const char *verb;
    } kinds[] = {
        {USE_READ_DIRECTLY, USE_READ_INDIRECTLY, "read"},
        {USE_CLOBBERED_DIRECTLY, USE_CLOBBERED_INDIRECTLY, "clobbered"},
        {USE_ESCAPES_DIRECTLY, USE_ESCAPES_INDIRECTLY, "escapes"},
        {USE_RETURNED_DIRECTLY, USE_RETURNED_INDIRECTLY, "returned"},
    };
    char *text = format_text("parameter %d:", number + 1);
    const char *comma = "";
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        bool direct = uses & kinds[i].direct, indirect = uses & kinds[i].indirect;
        if (!direct && !indirect)
            continue;
        append_text(&text, "%s %s%s", comma, kinds[i].verb,
                    !indirect ? " directly"
                    : !direct ? " indirectly"
                              : "");
        comma = ",";
    }
    if (!*comma)
        append_text(&text, uses ? " only its value is used" : " unused");
    return text;
}

struct listener {
    void (*receive)(void *to, const char *text);
    void *to;
};

static void tell(struct listener listener, char *text)
{
    listener.receive(listener.to, text);
    free(text);
}

static void describe_accesses(const char *verb, const struct accesses *accesses,
                              struct listener listener)
{
    if (!accesses->list.count)
        tell(listener, format_text("%s %s memory", verb, accesses->everything ? "any" : "no"));
    for (int i = 0; i < accesses->list.count; i++)
        tell(listener, describe_access(verb, &accesses->list.items[i]));
}

void effects_describe(const struct effects *effects, void (*receive)(void *to, const char *text),
                      void *to)
{
    struct listener listener = {receive, to};
    const char *why = effects_why_opaque(effects);
    if (why && effects->loads.everything) {
        tell(listener, format_text("reads and writes any memory: %s", why));
    } else {
        describe_accesses("reads", &effects->loads, listener);
        describe_accesses("writes", &effects->stores, listener);
    }
    if (effects->writes_errno && !why)
        receive(to, "writes errno");
    for (int i = 0; i < effects->parameters.count; i++)
        if ((effects->parameters.items[i] | USE_RETURNED) != USE_ANY)
            tell(listener, describe_parameter(i, effects->parameters.items[i]));
        else if (!why)
            tell(listener, format_text("parameter %d: escapes", i + 1));
}

const char *effects_why_opaque(const struct effects *effects)
{
    static const char *const reasons[] = {
        [BODY_ANALYSED] = "its body, or one that it calls, may write anywhere",
        [BODY_INDIRECT] = "the callee is not known",
        [BODY_ELSEWHERE] = "its body is not in this compilation",
        [BODY_INTERPOSABLE] = "another definition may replace it at link or load time",
        [BODY_UNSUMMARISED] = "GCC found no bound on what its body and its callees write",
    };
    return effects->stores.everything ? reasons[effects->body] : NULL;
}
