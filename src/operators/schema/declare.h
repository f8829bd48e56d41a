// An operator is declared once, above its body:
//
//   FH_OPERATOR(Silu, ("silu", "self * sigmoid(self).", Takes(kFloats)), (In, self), (Out, out)) {
//     Store(out, TimesSigmoid(self, self));
//   }
//
// After the name come the fields of an OperatorInfo, and then the parameters of the C API in order. Each has
// its kind, from kinds.h, its name, and its own Support if that is not the operator's. The body gets them and
// `call`. The two entry points follow from this, and `make generate` writes the public header and the row in
// the manual.
#pragma once

#include "operators/schema/kinds.h"
#include "operators/schema/store.h"

#define FH_OPERATOR(name, about, ...) FH_DECLARE(name, (OperatorInfo{FH_OPEN about}), __VA_ARGS__)

// For the few whose C names start with acl, and not with aclnn.
#define FH_ACL_OPERATOR(name, about, ...) \
  FH_DECLARE_WITH(acl, name, (OperatorInfo{FH_OPEN about}), __VA_ARGS__)

// The two operators that take self and then these parameters, and whose result goes to out or back to self.
#define FH_UNARY(name, about, ...)                                                                \
  static void name##Forms(Call& call, const Tensor& self FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__), \
                          const Tensor& out);                                                     \
  FH_OPERATOR(name, about, (In, self), __VA_ARGS__ __VA_OPT__(, )(Out, out)) {                    \
    name##Forms(call, self FH_EACH(FH_ARGUMENT, __VA_ARGS__), out);                               \
  }                                                                                               \
  FH_DECLARE(Inplace##name, FormOf(OperatorInfo{FH_OPEN about}, false, true),                     \
             (InOut, selfRef)__VA_OPT__(, ) __VA_ARGS__) {                                        \
    name##Forms(call, selfRef FH_EACH(FH_ARGUMENT, __VA_ARGS__), selfRef);                        \
  }                                                                                               \
  static void name##Forms([[maybe_unused]] Call& call,                                            \
                          const Tensor& self FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__), const Tensor& out)

// The four operators that take self and other, and then these parameters: other is a tensor or a scalar, and
// the result goes to out or back to self. One body serves them all.
#define FH_BINARY(name, scalar_name, about, ...)                                                          \
  template <class Other>                                                                                  \
  static void name##Forms(Call& call, const Tensor& self,                                                 \
                          const Other& other FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__), const Tensor& out); \
  FH_TWO_FORMS(name, name, about, In, __VA_ARGS__)                                                        \
  FH_TWO_FORMS(scalar_name, name, about, NumberOperand, __VA_ARGS__)                                      \
  template <class Other>                                                                                  \
  static void name##Forms([[maybe_unused]] Call& call, const Tensor& self,                                \
                          const Other& other FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__), const Tensor& out)

// ---- The rest is how those work.

namespace foothill::ops {

constexpr OperatorInfo FormOf(OperatorInfo about, bool has_scalar, bool is_in_place) {
  if (has_scalar && about.scalar_header != nullptr) about.header = about.scalar_header;
  if (has_scalar && about.scalar_odd_const != nullptr) about.odd_const = about.scalar_odd_const;
  about.is_in_place = is_in_place;
  return about;
}

}  // namespace foothill::ops

#define FH_TWO_FORMS(name, family, about, Other, ...)                                                  \
  FH_DECLARE(name, FormOf(OperatorInfo{FH_OPEN about}, !std::same_as<kinds::Other, kinds::In>, false), \
             (In, self), (Other, other), __VA_ARGS__ __VA_OPT__(, )(Out, out)) {                       \
    family##Forms(call, self, other FH_EACH(FH_ARGUMENT, __VA_ARGS__), out);                           \
  }                                                                                                    \
  FH_DECLARE(Inplace##name,                                                                            \
             FormOf(OperatorInfo{FH_OPEN about}, !std::same_as<kinds::Other, kinds::In>, true),        \
             (InOut, selfRef), (Other, other)__VA_OPT__(, ) __VA_ARGS__) {                             \
    family##Forms(call, selfRef, other FH_EACH(FH_ARGUMENT, __VA_ARGS__), selfRef);                    \
  }

#define FH_DECLARE(...) FH_DECLARE_WITH(aclnn, __VA_ARGS__)
#define FH_DECLARE_WITH(prefix, name, about, ...)                                                  \
  static void name##Body(Call& call FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__));                      \
  constexpr std::array k##name##Parameters = {FH_EACH(FH_DESCRIPTION, __VA_ARGS__)};               \
  constexpr Operator k##name##Operator{#prefix #name, __FILE_NAME__, about, k##name##Parameters,   \
                                       kinds::Lower<name##Body FH_EACH(FH_KIND_OF, __VA_ARGS__)>}; \
  const Registration k##name##Registration(k##name##Operator);                                     \
  extern "C" [[gnu::visibility("default")]] aclnnStatus prefix##name##GetWorkspaceSize(            \
      FH_EACH(FH_C_PARAMETER, __VA_ARGS__) uint64_t* workspaceSize, aclOpExecutor** executor) {    \
    const std::array words = {FH_EACH(FH_WORD, __VA_ARGS__)};                                      \
    return PhaseOne(k##name##Operator, words.data(), workspaceSize, executor);                     \
  }                                                                                                \
  extern "C" [[gnu::visibility("default")]] aclnnStatus prefix##name(                              \
      void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {      \
    return PhaseTwo(#prefix #name, workspace, workspaceSize, executor, stream);                    \
  }                                                                                                \
  static void name##Body([[maybe_unused]] Call& call FH_EACH(FH_BODY_PARAMETER, __VA_ARGS__))

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FH_BODY_PARAMETER(kind, name, ...) , [[maybe_unused]] kinds::kind::InBody name
#define FH_C_PARAMETER(kind, name, ...) kinds::kind::InC name,
#define FH_DESCRIPTION(kind, name, ...) kinds::kind::Named(#name __VA_OPT__(, ) __VA_ARGS__),
#define FH_KIND_OF(kind, name, ...) , kinds::kind
#define FH_WORD(kind, name, ...) kinds::ToRaw(name),
#define FH_ARGUMENT(kind, name, ...) , name

// Applies a macro to each of up to 50 parenthesized lists. A macro cannot call itself, so each step leaves a
// call that the next scan completes.
#define FH_EACH(macro, ...) __VA_OPT__(FH_SCAN_9(FH_SCAN_27(FH_EACH_STEP(macro, __VA_ARGS__))))
#define FH_EACH_STEP(macro, first, ...) \
  macro first __VA_OPT__(FH_EACH_AGAIN FH_NO_ARGUMENTS(macro, __VA_ARGS__))
#define FH_EACH_AGAIN() FH_EACH_STEP
#define FH_NO_ARGUMENTS ()
#define FH_SCAN_27(...) FH_SCAN_9(FH_SCAN_9(FH_SCAN_9(__VA_ARGS__)))
#define FH_SCAN_9(...) FH_SCAN_3(FH_SCAN_3(FH_SCAN_3(__VA_ARGS__)))
#define FH_SCAN_3(...) FH_SCAN(FH_SCAN(FH_SCAN(__VA_ARGS__)))
#define FH_SCAN(...) __VA_ARGS__
#define FH_OPEN(...) __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)
