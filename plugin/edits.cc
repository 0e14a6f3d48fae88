#include "plugin/edits.h"

#include "plugin/core.h"

static void report(odds::edit_kind kind, basic_block block, basic_block other)
{
    odds::watch_edit(cfun->funcdef_no, {kind, (uintptr_t)block, (uintptr_t)other});
}

/* Chains one of GCC's tables. They are patched in place, since GCC tells them apart by address. */
template <cfg_hooks *table> struct chain {
    static cfg_hooks original;

    static basic_block duplicate(basic_block block, copy_bb_data *data)
    {
        basic_block copy = original.duplicate_block(block, data);
        report(odds::EDIT_COPY, block, copy);
        return copy;
    }

    static basic_block split(basic_block block, void *where)
    {
        basic_block rest = original.split_block(block, where);
        if (rest)
            report(odds::EDIT_SPLIT, block, rest);
        return rest;
    }

    static void merge(basic_block first, basic_block second)
    {
        report(odds::EDIT_MERGE, first, second);
        original.merge_blocks(first, second);
    }

    static void remove(basic_block block)
    {
        bool has_code =
            table == &gimple_cfg_hooks && !gsi_end_p(gsi_start_nondebug_after_labels_bb(block));
        report(has_code ? odds::EDIT_DELETE : odds::EDIT_BYPASS, block, NULL);
        original.delete_basic_block(block);
    }

    static void install()
    {
        original = *table;
        table->duplicate_block = duplicate;
        table->split_block = split;
        table->merge_blocks = merge;
        table->delete_basic_block = remove;
    }
};

template <cfg_hooks *table> cfg_hooks chain<table>::original;

void edits_start()
{
    chain<&gimple_cfg_hooks>::install();
    chain<&rtl_cfg_hooks>::install();
    chain<&cfg_layout_rtl_cfg_hooks>::install();
}
