#include "check/site.h"

#include <backtrace.h>
#include <cxxabi.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <memory>
#include <set>

#include "check/mode.h"
#include "runtime/immortal.h"

namespace foothill::check {
namespace {

struct Call {
  const char* name;
  const char* suffix;
  const Site* site;
};
thread_local Call current_call{"", "", nullptr};

// A frame with no debug information is still printed, by its symbol.
void IgnoreError(void* /*data*/, const char* /*message*/, int /*code*/) {}

backtrace_state* State() {
  static backtrace_state* const state = backtrace_create_state(nullptr, /*threaded=*/1, IgnoreError, nullptr);
  return state;
}

Dl_info ModuleOf(uintptr_t address) {
  Dl_info module{};
  dladdr(reinterpret_cast<void*>(address), &module);  // NOLINT(performance-no-int-to-ptr)
  return module;
}

std::string Demangle(const char* symbol) {
  const std::unique_ptr<char, void (*)(void*)> name(
      std::string_view(symbol).starts_with("_Z") ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr)
                                                 : nullptr,
      std::free);
  return name ? name.get() : symbol;
}

// Several if calls were inlined there. None names an address, which would differ from run to run.
std::vector<std::string> Describe(uintptr_t address) {
  using Lines = std::vector<std::string>;
  Lines lines;
  const auto add_line = [](void* data, uintptr_t /*address*/, const char* file, int line,
                           const char* function) {
    if (file != nullptr && function != nullptr)
      static_cast<Lines*>(data)->push_back(fmt::format("{} {}:{}", Demangle(function), file, line));
    return 0;
  };
  backtrace_pcinfo(State(), address, add_line, IgnoreError, &lines);
  if (!lines.empty()) return lines;

  const char* symbol = nullptr;
  const auto set_symbol = [](void* data, uintptr_t /*address*/, const char* name, uintptr_t /*start*/,
                             uintptr_t /*size*/) { *static_cast<const char**>(data) = name; };
  backtrace_syminfo(State(), address, set_symbol, IgnoreError, static_cast<void*>(&symbol));
  const Dl_info module = ModuleOf(address);
  if (module.dli_fname == nullptr) return {"?"};
  return {fmt::format("{} ({}+{:#x})", symbol == nullptr ? "?" : Demangle(symbol), module.dli_fname,
                      address - reinterpret_cast<uintptr_t>(module.dli_fbase))};
}

}  // namespace

void EnterCall(const char* call, const char* suffix) noexcept { current_call = {call, suffix, nullptr}; }

const Site* Site::Here() {
  if (current_call.site != nullptr) return current_call.site;
  Site site{std::string(current_call.name) + current_call.suffix, {}};
  constexpr size_t kMostFrames = 32;
  site.stack.reserve(kMostFrames);
  const auto add = [](void* data, uintptr_t address) {
    auto& frames = *static_cast<std::vector<uintptr_t>*>(data);
    if (address != UINTPTR_MAX) frames.push_back(address);
    return frames.size() == kMostFrames ? 1 : 0;
  };
  backtrace_simple(State(), 0, add, IgnoreError, &site.stack);
  const Lock lock;
  return current_call.site = &*runtime::Immortal<std::set<Site>>().insert(std::move(site)).first;
}

std::string Site::Frames() const {
  const void* const ours = ModuleOf(reinterpret_cast<uintptr_t>(&IgnoreError)).dli_fbase;
  std::string text;
  int count = 0;
  for (const uintptr_t address : stack) {
    if (ModuleOf(address).dli_fbase == ours) continue;
    for (const std::string& line : Describe(address)) {
      text += fmt::format("    #{} {}\n", count++, line);
      if (line.starts_with("main ")) return text;
    }
  }
  return text;
}

}  // namespace foothill::check
