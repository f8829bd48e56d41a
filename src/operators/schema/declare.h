// An operator is declared once, above its body:
//
//   FH_OPERATOR(Relu, ("max(self, 0).", Takes(kFloats), Torch("relu"), InPlace("relu_")),
//               (In, self), (Out, out, SameDType("self"))) {
//     Store(out, Maximum(self, 0));
//   }
//
// After the name come its meaning, its dtypes, and any of the words below. Then come the parameters of the C
// API in order, each with its kind from kinds.h, its name, and its rules from rules.h. The body gets them and
// `call`, and must use them all. `make generate` writes the entry points, the public header, the names in
// PyTorch and the row in the manual.
#pragma once

#include <utility>

#include "operators/schema/call.h"
#include "operators/schema/checks.h"
#include "operators/schema/kinds.h"

#define FH_OPERATOR(name, info, ...)                                                               \
  static void name##Body(Call& call FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__));                      \
  constexpr auto k##name##Parameters = Resolved(std::array{FH_EACH(FH_DESCRIPTION, __VA_ARGS__)}); \
  constexpr Declaration k##name##Declaration{                                                      \
      #name, __FILE_NAME__, InfoOf info, k##name##Parameters, [](Call& call) {                     \
        RunBody(name##Body, call, std::make_index_sequence<k##name##Parameters.size()>());         \
      }};                                                                                          \
  extern const Registration k##name##Registration(k##name##Declaration);                           \
  static void name##Body([[maybe_unused]] Call& call FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__))

// A parameter that the body does not see. Its rules still hold, and the manual gives the reason.
#define FH_UNUSED(kind, name, reason, ...) (kind, , #name, Unused(reason) __VA_OPT__(, ) __VA_ARGS__)

// A tensor or a setting that Foothill lacks.
#define FH_LACKED(name) FH_UNUSED(OptionalIn, name, "Foothill lacks it", Takes(kWithFloat8), Lacked())
#define FH_LACKED_LIST(kind, name) FH_UNUSED(kind, name, "Foothill lacks it", Takes(kWithFloat8), Lacked())
#define FH_FOR_LACKED(kind, name) FH_UNUSED(kind, name, "it is for an option that Foothill lacks")

namespace foothill::ops {

#define FH_WORD(statement) return [=](OperatorInfo& info) { statement; }

// The functions of PyTorch for which torch_npu may call it, with spaces between them.
constexpr auto Torch(const char* names) { FH_WORD(info.torch_names = names); }
// There is a form whose first tensor, then called selfRef, is also its output.
constexpr auto InPlace(const char* torch_names = "") { FH_WORD(info.in_place_torch_names = torch_names); }
// There is a form with this name whose second parameter is a number. It has an in-place form if this one
// does.
constexpr auto ScalarForm(const char* name, const char* header = nullptr) {
  FH_WORD((info.scalar_form = name, info.scalar_header = header));
}
// What lies between "aclnn_" and ".h", unless that is the name in snake case and without "Inplace".
constexpr auto Header(const char* name) { FH_WORD(info.header = name); }
// The parameters that the vendor declares const though they are written, or the reverse. One that is so in a
// single form goes by "Form.name".
constexpr auto OddConst(const char* names) { FH_WORD(info.odd_const = names); }
constexpr auto AlsoDeclares(const char* text) { FH_WORD(info.also_declares = text); }
constexpr auto Prefix(const char* prefix) { FH_WORD(info.prefix = prefix); }
// It serves only the table of the legacy path or ATB, and has no entry points.
constexpr auto Internal() { FH_WORD(info.is_internal = true); }
// It has the entry point GetMaxWorkspaceSize, which plans for the longest keys that the cache can hold.
constexpr auto MaxWorkspace() { FH_WORD(info.has_max_workspace = true); }
constexpr auto NullStatus(int status) { FH_WORD(info.null_status = status); }

#undef FH_WORD

// ---- The rest is how the macros work.

constexpr OperatorInfo InfoOf(const char* meaning, const Support& support, auto... words) {
  OperatorInfo info{meaning, support};
  (words(info), ...);
  return info;
}

constexpr auto Unused(const char* reason) {
  return [=](Rules& rules) { rules.why_unused = reason; };
}
// For FH_UNUSED, whose name comes second.
constexpr Parameter Named(const Parameter& kind, const char* /*empty*/, const char* name, auto... rules) {
  return Named(kind, name, rules...);
}

// A rule that names no parameter does not compile.
constexpr void Resolve(std::span<const Parameter> parameters, Rules::Other& other) {
  if (other.name == nullptr) return;
  for (other.index = 0; std::string_view(parameters[other.index].name) != other.name;) ++other.index;
}

template <size_t kCount>
constexpr auto Resolved(std::array<Parameter, kCount> parameters) {
  for (Parameter& parameter : parameters) {
    if (!parameter.rules.has_more) continue;
    Resolve(parameters, parameter.rules.same_dtype);
    Resolve(parameters, parameter.rules.same_shape);
    Resolve(parameters, parameter.rules.same_format);
  }
  return parameters;
}

// Bodies of one signature share this.
template <class... Arguments, size_t... kIndex>
[[gnu::noinline]] void RunBody(void (*body)(Call&, Arguments...), Call& call,
                               std::index_sequence<kIndex...>) {
  body(call, call.ArgumentAt<Arguments>(kIndex)...);
}

}  // namespace foothill::ops

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FH_BODY_PARAMETER(kind, name, ...) , kinds::kind::InBody name
#define FH_DESCRIPTION(kind, name, ...) Named(kinds::kind::kParameter, #name __VA_OPT__(, ) __VA_ARGS__),

// Applies a macro to each of up to 50 parenthesized lists. A macro cannot call itself, so each step leaves a
// call that the next scan completes. To need few scans, a step takes five lists.
#define FH_EACH(macro, ...) FH_SCAN_3(FH_SCAN_3(FH_SCAN_3(FH_EACH_1(macro, __VA_ARGS__))))
#define FH_EACH_1(macro, first, ...) macro first __VA_OPT__(FH_EACH_2(macro, __VA_ARGS__))
#define FH_EACH_2(macro, first, ...) macro first __VA_OPT__(FH_EACH_3(macro, __VA_ARGS__))
#define FH_EACH_3(macro, first, ...) macro first __VA_OPT__(FH_EACH_4(macro, __VA_ARGS__))
#define FH_EACH_4(macro, first, ...) macro first __VA_OPT__(FH_EACH_5(macro, __VA_ARGS__))
#define FH_EACH_5(macro, first, ...) macro first __VA_OPT__(FH_EACH_AGAIN FH_NO_ARGUMENTS(macro, __VA_ARGS__))
#define FH_EACH_AGAIN() FH_EACH_1
#define FH_NO_ARGUMENTS ()
#define FH_SCAN_3(...) FH_SCAN(FH_SCAN(__VA_ARGS__))
#define FH_SCAN(...) __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)
