# Shortcuts that also install what they need. CMake alone is enough to build: see the README.
JOBS ?= $(shell nproc)
PRESET ?= release
BUILD := build/$(PRESET)
SOURCES = $(shell find include src tests examples -name '*.cc' -o -name '*.h')

.PHONY: demo test sdk lint format configure clean

demo: configure
	cmake --build $(BUILD) -j $(JOBS) --target demo
	@$(BUILD)/examples/demo

test: configure
	cmake --build $(BUILD) -j $(JOBS)
	ctest --preset $(PRESET) -j $(JOBS)

sdk: configure
	cmake --build $(BUILD) -j $(JOBS) --target foothill
	cmake --install $(BUILD) --prefix "$(CURDIR)/build/sdk" >/dev/null
	@echo "Installed. To use it: source build/sdk/set_env.sh"

lint: configure
	@scripts/need-packages clang-format clang-tidy
	@clang-format --dry-run --Werror $(SOURCES)
	@run-clang-tidy -p $(BUILD) -j $(JOBS) -quiet >$(BUILD)/tidy.log 2>&1 || { grep -A3 'error' $(BUILD)/tidy.log; false; }

format:
	@scripts/need-packages clang-format
	@clang-format -i $(SOURCES)

configure:
	@scripts/need-packages g++ cmake ninja-build git pkg-config libhwy-dev libtbb-dev libfmt-dev libgmock-dev
	@cmake --preset $(PRESET) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null

clean:
	rm -rf build
