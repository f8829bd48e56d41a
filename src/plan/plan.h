// A plan says what is to be done to which bytes. It names buffers by slot, never by address, so it can be run
// again on other memory; and it names no operator, so every back end serves all of them.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <variant>
#include <vector>

#include "core/small_vector.h"
#include "plan/arithmetic.h"
#include "plan/attention.h"
#include "plan/convolution.h"
#include "plan/libraries.h"
#include "plan/matmul.h"
#include "plan/moves.h"
#include "plan/ordering.h"

namespace foothill {

template <IsStep... Steps>
using AnyStepOf = std::variant<Steps...>;

// The one list of the kinds of step.
using Step = AnyStepOf<Move, Cast, Pad, Join, Runs, Gather, Map, Reduce, Scan, Scatter, Sort, Lexsort,
                       Compress, Matmul, Convolution, Attention, Factorize, Fft>;

void ForEachOperand(Step& step, const OperandVisitor& visit);
// The step must be made of them.
Arrays& ArraysOf(Step& step);
// Each place that the step names, once.
void ForEachPlace(Step& step, const std::function<void(Place&)>& visit);

struct Plan {
  Plan() {}  // NOLINT(modernize-use-equals-default): as for SmallVector.

  template <class Kind>
  void Add(Kind&& step) {
    const Work work = step.work();
    written_bytes += work.written_bytes;
    cost += work.cost;
    steps.emplace_back(std::forward<Kind>(step));
  }
  void AddAny(Step&& step) {
    std::visit([this](auto& kind) { Add(std::move(kind)); }, step);
  }
  // Equal constants share their place.
  Place AddConstant(std::span<const Byte> bytes);
  bool CanFail() const;

  SmallVector<Step, 1> steps;  // They run in order.
  int64_t written_bytes = 0;   // These two are of all steps.
  int64_t cost = 0;
  int64_t workspace_bytes = 0;
  std::vector<int64_t> temporaries;  // Where each starts in the workspace, until it is packed.
  SmallVector<Byte, kMaxWidth> constants;
  // If an extent of some outputs is known only when the plan has run: where it then is, as an int64.
  std::optional<Place> late_extent;
  std::shared_ptr<const std::string> operands;  // Their types and shapes, if a trace is being written.
};

// What a back end ran a plan with, for the trace.
using KernelNames = std::set<std::string_view>;

// One line for each step, up to a screenful.
std::string ToString(const Plan& plan);

// A visitor for std::visit, made of lambdas.
template <class... Cases>
struct Match : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Match(Cases...) -> Match<Cases...>;

}  // namespace foothill
