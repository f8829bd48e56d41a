#include "compiler/compile.h"

#include "compiler/epilogue.h"
#include "compiler/expansions/expand.h"
#include "compiler/fusion.h"
#include "compiler/program_builder.h"
#include "graph/strides.h"
#include "plan/build.h"

namespace foothill::compiler {
namespace {

// The last pass: the steps for each task.
class Emitter {
 public:
  Emitter(Schedule& schedule, Buffers& buffers, Plan& plan)
      : schedule_(schedule), buffers_(buffers), plan_(plan), fuser_(schedule, buffers, plan) {}

  void Run() {
    for (std::span<const Task> rest = buffers_.tasks(); !rest.empty();) {
      fuser_.set_time(rest[0].time);
      size_t done = rest.size() > 1 && schedule_[*rest[0].value].reduces ? fuser_.WriteRows(rest) : 0;
      if (done == 0) Emit(rest[done++]);
      if (done == 1 && EndsMatmul(rest)) FuseEpilogue(plan_);
      for (const Task& task : rest.first(done)) {
        if (task.is_own_memory) buffers_.MarkWritten(*task.value);
      }
      rest = rest.subspan(done);
    }
    for (const auto& [from, to] : deferred_) AddCopy(plan_, from, to);
  }

 private:
  void Emit(const Task& task) {
    const View& to = buffers_.view(task.to);
    const Node& value = *task.value;
    if (task.is_own_memory && value.group() >= Node::Group::kProgram) {
      // A Put into nothing still has its indices checked.
      if (!to.empty() || value.is<node::Scatter>()) EmitNode(to, value);
    } else if (schedule_.LastReadOf(to.origin.slot) > task.time) {
      // A later output is computed from what this one replaces.
      fuser_.Write(deferred_.emplace_back(AddTemporary(plan_, to.dtype, to.shape()), to).first, value);
    } else {
      fuser_.Write(to, value, task.is_own_memory);
    }
  }

  // The parts of a Concatenate have tasks of their own, and a Result is written by its step.
  void EmitNode(const View& to, const Node& node) {
    if (node.is<node::Copy>() || node.is<node::Checked>() || node.is<node::Update>() ||
        node.is<node::Scatter>())
      fuser_.Write(to, *node.inputs[0]);
    const auto input = [&](size_t i) { return buffers_.MemoryOf(*node.inputs[i]); };
    std::visit(
        Match{[&](node::Checked check) { AddIndexCheck(plan_, AddFlattened(plan_, to), check.extent); },
              [&](node::Update) {
                fuser_.Write(graph::Rebase(graph::PartAt(*node.inputs[2], to.dtype), to).value(),
                             *node.inputs[1]);
              },
              [&](node::Scatter) { fuser_.AddScatter(to, node); },
              [&](node::Scan) { fuser_.AddScan(to, node); },
              [&](node::ArgMax) { fuser_.AddArgMax(to, node); },
              [&](node::IndexSelect select) {
                AddGather(plan_, input(0), to, select.axis, input(1), IndexedSide::kSource);
              },
              [&](node::RepeatIndices) { AddRuns(plan_, input(0), to); },
              [&](const node::Matmul& product) { EmitMatmul(to, node, product); },
              [&](const node::Named& named) { EmitNamed(to, node, *named.step); }, [](const auto&) {}},
        node.operation);
  }

  void EmitMatmul(const View& to, const Node& node, const node::Matmul& product) {
    Matmul matmul{{}, product.precision, product.quantization, product.grouping};
    matmul.views.reserve(node.inputs.size() + 1);
    for (const Node* input : node.inputs) matmul.views.push_back(buffers_.MemoryOf(*input));
    matmul.views.insert(matmul.views.begin() + 2, to);
    while (product.grouping != Matmul::Grouping::kNone && matmul.ends() == nullptr)
      matmul.views.emplace(matmul.views.end() - 1);
    AddMatmul(plan_, std::move(matmul));
  }

  void EmitNamed(const View& to, const Node& node, Step step) {
    Arrays& arrays = ArraysOf(step);
    const Node* const* input = node.inputs.begin();
    for (size_t i = 0; i < arrays.views.size(); ++i) {
      if (!arrays.Has(i)) continue;
      View& view = arrays.views[i];
      view = i < arrays.inputs    ? buffers_.MemoryOf(**input++)
             : i == arrays.inputs ? to
                                  : ResultOf(node, i - arrays.inputs, view.dtype, view.shape());
    }
    if (auto* convolution = std::get_if<Convolution>(&step))
      return AddConvolution(plan_, std::move(*convolution));
    plan_.AddAny(std::move(step));
  }

  // Whether the first task's program is all that reads the matmul which it was computed from. One that
  // converts its result has done so for another reader.
  bool EndsMatmul(std::span<const Task> rest) {
    const Node* matmul = schedule_[*rest[0].value].donor;
    if (matmul == nullptr || schedule_[*matmul].readers > 1 || plan_.steps.size() < 2) return false;
    const int last_read = schedule_[*matmul].last_read;
    const auto* step = std::get_if<Matmul>(&plan_.steps[plan_.steps.size() - 2]);
    return last_read <= rest[0].time && (rest.size() == 1 || last_read < rest[1].time) && step != nullptr &&
           step->c().origin == buffers_.MemoryOf(*matmul).origin && step->c().dtype == matmul->dtype();
  }

  // Where a step's further result goes. Its node, if anything wants it, comes right after the step.
  View ResultOf(const Node& step, size_t which, DType dtype, const Shape& shape) {
    for (int time = step.index + 1; time < schedule_.size(); ++time) {
      const Node& node = *schedule_[time].node;
      if (!node.is<node::Result>() || node.inputs[0] != &step) break;
      if (node.as<node::Result>()->which == which) return buffers_.MemoryOf(node);
    }
    return AddTemporary(plan_, dtype, shape);
  }

  Schedule& schedule_;
  Buffers& buffers_;
  Plan& plan_;
  Fuser fuser_;
  std::vector<std::pair<View, View>> deferred_;
};

// To store a view of all of a value is to store the value in a view of the output, which needs no temporary.
void StoreBaseInstead(Goals::Output& output) {
  const Node& view = output.value.node();
  if (!view.is<node::Strided>()) return;
  const Node& base = *view.inputs[0];
  if (const std::optional<View> whole = graph::Invert(view.view, base.view, output.to))
    output = {*whole, {base, base.dtype()}};
}

// A shared node is paid for each time that it is met.
bool IsElementwise(const Node& node, int& budget) {
  if (node.is<node::Input>() || node.is<node::Constant>()) return true;
  return (node.is<node::Primitive>() || node.is<node::Convert>()) && --budget > 0 &&
         std::ranges::all_of(node.inputs, [&](const Node* input) { return IsElementwise(*input, budget); });
}

// A short formula on few elements is one step, and the passes would take longer than it does.
[[gnu::flatten]] bool CompileSmallMap(const Goals& goals, Plan& plan) {
  if (goals.outputs.size() != 1 || !goals.checks.empty() || goals.late_extent) return false;
  const auto& [to, value] = goals.outputs[0];
  const Node& root = value.node();
  const bool computes = (root.is<node::Convert>() ? *root.inputs[0] : root).is<node::Primitive>();
  if (int budget = 16; !computes || to.size() >= kFewElements || !IsElementwise(root, budget)) return false;
  Map map;
  ProgramBuilder builder(nullptr, to.shape(), map.program);
  builder.AddStore(to, builder.Add(root));
  if (ReadsWhatItWrites(map.program)) return false;
  map.program.Arrange(std::nullopt, map.program.operands.size() - 1);
  plan.Add(std::move(map));
  return true;
}

}  // namespace

void Compile(Goals& goals, Plan& plan) {
  if (CompileSmallMap(goals, plan)) return;
  for (Goals::Output& output : goals.outputs) StoreBaseInstead(output);
  Schedule schedule(goals);
  Buffers buffers(goals, schedule, plan);
  Emitter(schedule, buffers, plan).Run();
  if (goals.late_extent) plan.late_extent = buffers.MemoryOf(goals.late_extent.node()).origin;
}

}  // namespace foothill::compiler
