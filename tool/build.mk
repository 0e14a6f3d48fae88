# libiberty has GCC's own demangler.
TOOL_LIBS += -liberty

# The HTML report's markup, style and script are part of the command.
$(BUILD)/obj/tool/report_html.o: $(wildcard tool/page/*)

# make check-sarif: the SARIF output against the standard's schema, which npm fetches.
.PHONY: check-sarif
$(call results_of,real/sarif): $(BUILD)/odds
check-sarif: $(call results_of,real/sarif)
	$(TALLY)
