# make install, make uninstall  honour PREFIX and DESTDIR; see docs/install.md
# make install-plugin           the plugin alone, which needs none of the command's libraries
# make dist, make deb           a tarball of the last commit, and Debian packages, in BUILD
# make reference                bring docs/reference.md into step with the programs' help

PREFIX ?= /usr/local
PLUGINDIR ?= $(realpath $(dir $(GCC_HEADERS)))
VERSION = $(shell sed -n 's/.*ODDS_VERSION "\(.*\)"/\1/p' profile/version.h)

quoted = '$(subst ','\'',$(1))'
# Not every shell expands the tilde of PREFIX=~/.local.
at_home = $(if $(filter ~/%,$(firstword $(1))),$(HOME)$(patsubst ~%,%,$(1)),$(1))
SETUP = @$(foreach name,GCC BUILD DESTDIR PREFIX PLUGINDIR VERSION,\
	$(name)=$(call quoted,$(call at_home,$($(name)))))

.PHONY: install install-plugin uninstall dist deb reference
install: all
	$(SETUP) setup/install install command plugin

install-plugin: $(BUILD)/odds.so
	$(SETUP) setup/install install plugin

uninstall:
	$(SETUP) setup/install uninstall plugin command

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=odds-$(VERSION)/ --output=$(BUILD)/odds-$(VERSION).tar.gz HEAD

deb: all
	$(SETUP) setup/deb

reference: all
	$(SETUP) setup/reference markdown >$(BUILD)/reference.md
	@cp $(BUILD)/reference.md docs/reference.md
