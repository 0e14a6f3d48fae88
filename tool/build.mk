# The files that the HTML report is made from are part of the command.
$(BUILD)/obj/tool/report_html.o: $(wildcard tool/page/*)
