#include "plugin/gcc.h"

#include "plugin/jump_map.h"

extern "C" {
#include "profile/jump_map.h"
}

static void (*target_postscan)(FILE *, rtx_insn *, rtx *, int);
static jump_map_writer writer;

/* Where the previous recorded jump was. */
static int previous_function = -1;
static bool previous_was_cold;

static double taken_probability(const rtx_insn *jump)
{
    rtx note = find_reg_note(jump, REG_BR_PROB, NULL_RTX);
    if (!note)
        return JUMP_MAP_UNKNOWN;
    profile_probability probability = profile_probability::from_reg_br_prob_note(XINT(note, 0));
    return probability.initialized_p() ? probability.to_sreal().to_double() : JUMP_MAP_UNKNOWN;
}

/* Insns no longer know their block by now, but each block's opening note still does. */
static basic_block enclosing_block(const rtx_insn *insn)
{
    while (insn && !NOTE_INSN_BASIC_BLOCK_P(insn))
        insn = PREV_INSN(insn);
    return insn ? NOTE_BASIC_BLOCK(insn) : NULL;
}

static double block_frequency(const rtx_insn *jump)
{
    basic_block block = enclosing_block(jump);
    profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
    if (!block || !block->count.initialized_p() || !entry.nonzero_p())
        return JUMP_MAP_UNKNOWN;
    return (double)block->count.to_gcov_type() / (double)entry.to_gcov_type();
}

static void record_jump(FILE *assembly, const rtx_insn *insn)
{
    char label[64];
    ASM_GENERATE_INTERNAL_LABEL(label, "L", CODE_LABEL_NUMBER(JUMP_LABEL(insn)));

    emitted_jump jump;
    jump.target_label = targetm.strip_name_encoding(label);
    jump.probability = taken_probability(insn);
    jump.frequency = block_frequency(insn);
    jump.first_of_function = current_function_funcdef_no != previous_function;
    jump.first_of_part = in_cold_section_p != previous_was_cold;
    jump_map_write(&writer, assembly, &jump);

    previous_function = current_function_funcdef_no;
    previous_was_cold = in_cold_section_p;
}

static void after_insn(FILE *assembly, rtx_insn *insn, rtx *operands, int operand_count)
{
    if (JUMP_P(insn) && any_condjump_p(insn) && JUMP_LABEL(insn) && LABEL_P(JUMP_LABEL(insn)))
        record_jump(assembly, insn);
    if (target_postscan)
        target_postscan(assembly, insn, operands, operand_count);
}

void jump_map_start()
{
    target_postscan = targetm.asm_out.final_postscan_insn;
    targetm.asm_out.final_postscan_insn = after_insn;
}
