#include "tool/program.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

static Elf_Scn *find_section(Elf *elf, const char *wanted, GElf_Shdr *header)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names))
        return NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, header) || header->sh_type != SHT_PROGBITS)
            continue;
        const char *name = elf_strptr(elf, names, header->sh_name);
        if (name && !strcmp(name, wanted))
            return section;
    }
    return NULL;
}

static const char *load_text(struct program *program)
{
    GElf_Ehdr file;
    if (!gelf_getehdr(program->elf, &file))
        return elf_errmsg(-1);
    if (file.e_type != ET_EXEC && file.e_type != ET_DYN)
        return "not a linked executable or shared library";
    if (file.e_machine != EM_X86_64 && file.e_machine != EM_386)
        return "only x86 programs can be scored";

    GElf_Shdr header;
    Elf_Scn *section = find_section(program->elf, ".text", &header);
    if (!section)
        return "no code in a .text section";
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data)
        return elf_errmsg(-1);
    program->text = (struct code){data->d_buf, header.sh_addr, data->d_size};
    return NULL;
}

static const char *load(struct program *program)
{
    static const Dwfl_Callbacks callbacks = {
        .find_debuginfo = dwfl_standard_find_debuginfo,
        .section_address = dwfl_offline_section_address,
    };
    program->session = dwfl_begin(&callbacks);
    if (!program->session)
        return dwfl_errmsg(-1);

    /* With no load offset, addresses stay the file's own, like the map's and the trace's. */
    program->module = dwfl_report_elf(program->session, program->path, program->path, -1, 0, true);
    if (!program->module || dwfl_report_end(program->session, NULL, NULL))
        return dwfl_errmsg(-1);
    Dwarf_Addr bias;
    program->elf = dwfl_module_getelf(program->module, &bias);
    return program->elf ? load_text(program) : dwfl_errmsg(-1);
}

char *program_open(struct program *program, const char *path)
{
    *program = (struct program){.path = path};
    const char *fault = load(program);
    return fault ? format_text("%s: %s", path, fault) : NULL;
}

void program_close(struct program *program)
{
    dwfl_end(program->session);
}

char *program_read_map(const struct program *program, mapped_jumps *jumps)
{
    GElf_Shdr header;
    Elf_Scn *section = find_section(program->elf, JUMP_MAP_SECTION, &header);
    if (!section)
        return format_text("%s has no jump map; build it with -fplugin-arg-odds-map (under -flto, "
                           "on the link line too) and do not strip it",
                           program->path);

    bool unpacked = !(header.sh_flags & SHF_COMPRESSED) || elf_compress(section, 0, 0) >= 0;
    Elf_Data *data = unpacked ? elf_getdata(section, NULL) : NULL;
    size_t address_size = gelf_fsize(program->elf, ELF_T_ADDR, 1, EV_CURRENT);
    char *cause = data ? jump_map_read(data->d_buf, data->d_size, address_size, jumps)
                       : format_text("%s", elf_errmsg(-1));
    if (!cause)
        return NULL;
    char *complaint = format_text("%s: section " JUMP_MAP_SECTION ": %s", program->path, cause);
    free(cause);
    return complaint;
}

struct source_place program_locate(const struct program *program, uint64_t address)
{
    struct source_place place = {.function = dwfl_module_addrname(program->module, address)};
    Dwfl_Line *line = dwfl_module_getsrc(program->module, address);
    if (line)
        place.file = dwfl_lineinfo(line, NULL, &place.line, NULL, NULL, NULL);
    return place;
}
