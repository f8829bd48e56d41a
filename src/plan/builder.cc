#include "plan/builder.h"

#include "plan/build.h"

namespace foothill {
namespace {

// Gives `aligned` an axis of `view` for each of `shape`.
void AlignAxes(const View& view, const Shape& shape, View& aligned) {
  const size_t missing = shape.size() - view.rank();
  for (size_t a = 0; a < shape.size(); ++a) {
    const bool moves = a >= missing && view.extent(a - missing) > 1;
    aligned.axes.push_back({shape[a], moves ? view.axes[a - missing].stride : 0});
  }
}

void BroadcastWith(const View& other, View& view) {
  while (view.rank() < other.rank()) view.InsertAxis(0);
  Axis* axis = view.axes.end() - other.rank();
  for (const Axis& given : other.axes) {
    if (given.extent != 1) axis->extent = given.extent;
    ++axis;
  }
}

}  // namespace

inline Builder::Value Builder::Newest() const {
  FH_CHECK(nodes_.size() < Program::kMostInstructions - 8, ACLNN_ERR_INNER,
           "the operator's expression is too long");
  return static_cast<Value>(nodes_.size() - 1);
}

void Builder::NextRound() {
  constexpr size_t kMostSteps = 1 << 18;
  FH_IMPLEMENTED(plan_.steps.size() < kMostSteps, "plans of more than {} steps, which these shapes need",
                 kMostSteps);
  nodes_.clear();
}

Builder::Value Builder::Add(Op op, DType dtype, const std::array<Value, 3>& sources, uint8_t which) {
  Node& node = nodes_.emplace_back(Instruction{op, dtype, which, 0, sources});
  for (const Value source : sources) {
    if (source == kNoValue) continue;
    node.view.axes.empty() ? void(node.view.axes = form(source).axes)
                           : BroadcastWith(form(source), node.view);
  }
  return Newest();
}

Builder::Value Builder::AddLeaf(Op op, const View& view) {
  nodes_.emplace_back(Instruction{op, view.dtype}, view);
  return Newest();
}

Builder::Value Builder::Constant(DType dtype, const ElementBytes& bytes, const Shape& shape) {
  const Value value = Add(Op::kConstant, dtype);
  nodes_.back().instruction.constant = bytes;
  for (const int64_t extent : shape) nodes_.back().view.axes.push_back({extent, 0});
  return value;
}

Builder::Value Builder::Load(const View& view) {
  // An operator that names a tensor twice reads it once.
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    if (node.instruction.op == Op::kLoad && node.view.origin == view.origin &&
        node.view.dtype == view.dtype && node.view.axes == view.axes)
      return static_cast<Value>(i);
  }
  return AddLeaf(Op::kLoad, view);
}

Builder::Value Builder::Coordinate(const Shape& shape, size_t axis) {
  View view{{}, DType::kI64, {}};
  for (size_t a = 0; a < shape.size(); ++a) view.axes.push_back({shape[a], a == axis ? 1 : 0});
  return AddLeaf(Op::kCoordinate, view);
}

Builder::Value Builder::Convert(Value value, DType to) {
  if (dtype(value) == to) return value;
  for (size_t i = value; i < nodes_.size(); ++i) {
    const Instruction& known = nodes_[i].instruction;
    if (known.op == Op::kConvert && known.sources[0] == value && known.dtype == to)
      return static_cast<Value>(i);
  }
  return Add(Op::kConvert, to, {value, kNoValue, kNoValue});
}

Builder::Value Builder::Apply(uint8_t primitive, DType result, const std::array<Value, 3>& sources) {
  return Add(Op::kPrimitive, result, sources, primitive);
}

Builder::Value Builder::Fold(Combiner combiner, Value value, AxisSet axes) {
  const bool is_empty = form(value).empty();
  Shape shape = form(value).shape();
  for (size_t a = 0; a < shape.size(); ++a) shape[a] = (axes >> a & 1) != 0 ? 1 : shape[a];
  const Value folded = Constant(dtype(value), {}, shape);
  if (is_empty) return folded;
  nodes_.back().instruction = {
      Op::kFold, dtype(value), static_cast<uint8_t>(combiner), 0, {value, kNoValue, kNoValue}};
  nodes_.back().folded = axes;
  return folded;
}

Builder::Value Builder::Table(const View& rest, const Axes& indexed) {
  const Value table = AddLeaf(Op::kTable, rest);
  nodes_.back().indexed = indexed;
  return table;
}

Builder::Value Builder::Locate(Value table, std::span<const Value> indices) {
  Value offset = kNoValue;
  for (size_t axis = 0; axis < indices.size(); ++axis)
    offset = Add(Op::kLocate, DType::kI64, {table, indices[axis], offset}, static_cast<uint8_t>(axis));
  return offset;
}

Builder::Value Builder::Fetch(Value table, Value offset) {
  return Add(Op::kFetch, dtype(table), {table, offset, kNoValue});
}

Builder::Positions Builder::Needs(std::span<const Output> outputs) const {
  Positions needed;
  needed.fill(kNoValue);
  for (const Output& output : outputs) {
    if (output.value != kNoValue) needed[output.value] = 0;
  }
  for (size_t i = nodes_.size(); i-- > 0;) {
    if (needed[i] == kNoValue) continue;
    for (const Value source : nodes_[i].instruction.sources) {
      if (source != kNoValue) needed[source] = 0;
    }
  }
  return needed;
}

[[gnu::flatten]] Builder::Positions Builder::Compile(const Shape& shape, std::span<const Output> outputs,
                                                     Program& program, bool is_flat) const {
  constexpr size_t kUsualOperands = 3;
  Positions positions = Needs(outputs);
  program.loops = shape;
  program.code.reserve(nodes_.size() + outputs.size());
  program.operands.reserve(kUsualOperands);
  const auto add = [&](Instruction instruction, const View& view) {
    for (uint8_t& source : instruction.sources) source = source == kNoValue ? source : positions[source];
    instruction.operand = static_cast<uint8_t>(program.operands.size());
    if (instruction.has_operand()) {
      View& operand = program.operands.emplace_back(View{view.origin, view.dtype, {}});
      is_flat ? operand.axes.push_back({shape[0], view.width()}) : AlignAxes(view, shape, operand);
    }
    program.code.push_back(instruction);
  };
  for (size_t i = 0; i < nodes_.size(); ++i) {
    if (positions[i] == kNoValue) continue;
    positions[i] = static_cast<uint8_t>(program.code.size());
    add(nodes_[i].instruction, nodes_[i].view);
    for (const Axis& axis : nodes_[i].indexed) program.operands.back().axes.push_back(axis);
  }
  for (const auto [to, value] : outputs) {
    if (to != nullptr) add({Op::kStore, to->dtype, 0, 0, {value, kNoValue, kNoValue}}, *to);
  }
  return positions;
}

// Whether all memory is laid out as `to` is, densely. That is so for most calls, which then need no Arrange.
bool Builder::IsFlat(const View& to) const {
  const auto is_alike = [&](const Node& node) {
    return !node.instruction.has_operand() ||
           (node.instruction.op == Op::kLoad && node.view.dtype == to.dtype && node.view.axes == to.axes);
  };
  return std::ranges::all_of(nodes_, is_alike) && to.contiguous();
}

void Builder::Store(std::span<const Output> outputs) {
  const bool has_folds =
      std::ranges::any_of(nodes_, [](const Node& node) { return node.instruction.op == Op::kFold; });
  if (has_folds && ((outputs.size() == 1 && StoreAsReduce(outputs[0])) || StoreWithFolds(outputs))) return;
  if (has_folds) ComputeFolds(outputs);
  for (const Output& output : outputs) {
    if (output.to->empty()) continue;
    Map map;
    if (IsFlat(*output.to)) {
      Compile({output.to->size()}, {&output, 1}, map.program, true);
    } else {
      Compile(output.to->shape(), {&output, 1}, map.program);
      map.program.Arrange(std::nullopt, map.program.operands.size() - 1);
    }
    plan_.Add(std::move(map));
  }
}

// As one Map, if every fold is over the same rows, and those are dense and stay in cache. So a softmax or a
// norm reads its input once.
bool Builder::StoreWithFolds(std::span<const Output> outputs) {
  constexpr int64_t kLongestRow = 1 << 18;
  const Shape shape = outputs[0].to->shape();
  const Positions needed = Needs(outputs);
  std::optional<AxisSet> axes;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    if (needed[i] == kNoValue || node.instruction.op != Op::kFold) continue;
    if (!form(node.instruction.sources[0]).HasShape(shape) || axes.value_or(node.folded) != node.folded)
      return false;
    axes = node.folded;
  }
  if (!axes) return false;
  Map map;
  Program& program = map.program;
  Compile(shape, outputs, program);
  const size_t lead = program.LargestLoad();
  const View& input = program.operands[lead];
  if (program.Arrange(axes, lead) > 1 || program.loops.back() > kLongestRow ||
      input.axes.back().stride != input.width())
    return false;
  plan_.Add(std::move(map));
  return true;
}

// If the value is a fold and no more, it needs no workspace.
bool Builder::StoreAsReduce(const Output& output) {
  const Instruction& last = nodes_[output.value].instruction;
  const Node& fold = nodes_[last.op == Op::kConvert ? last.sources[0] : output.value];
  if (fold.instruction.op != Op::kFold) return false;
  const Value source = fold.instruction.sources[0];
  ComputeFolds({{{output.to, source}}});
  AddReduce(*output.to, source, fold.folded, static_cast<Combiner>(fold.instruction.which), false);
  return true;
}

// Each becomes a Reduce into the workspace, and a load from there.
void Builder::ComputeFolds(std::span<const Output> outputs) {
  const Positions needed = Needs(outputs);
  for (size_t i = 0; i < nodes_.size(); ++i) {
    Node& node = nodes_[i];
    if (needed[i] == kNoValue || node.instruction.op != Op::kFold) continue;
    node.view = AddTemporary(plan_, node.instruction.dtype, node.view.shape());
    AddReduce(node.view, node.instruction.sources[0], node.folded,
              static_cast<Combiner>(node.instruction.which), false);
    node.instruction = {Op::kLoad, node.view.dtype};
  }
}

void Builder::AddReduce(const View& to, Value value, AxisSet axes, Combiner combiner, bool gives_index) {
  Reduce reduce{{}, 0, combiner, gives_index};
  Compile(form(value).shape(), {{{&to, value}}}, reduce.program);
  reduce.inner_loops = reduce.program.Arrange(axes, reduce.program.LargestLoad());
  plan_.Add(std::move(reduce));
}

void Builder::StoreIndexOfMax(const View& to, Value value, size_t axis) {
  if (form(value).empty()) return;
  ComputeFolds({{{&to, value}}});
  AddReduce(to, value, AxisSet{1} << axis, Combiner::kMax, true);
}

void Builder::StoreRunning(Combiner combiner, const View& to, Value value, AxisSet axes) {
  if (to.empty()) return;
  ComputeFolds({{{&to, value}}});
  Scan scan{{}, 0, combiner};
  Compile(to.shape(), {{{&to, value}}}, scan.program);
  scan.inner_loops = scan.program.Arrange(axes, std::nullopt);
  plan_.Add(std::move(scan));
}

void Builder::Scatter(Combiner combiner, Value table, Value offset, Value value, Value condition,
                      bool distinct) {
  View whole = form(offset);
  BroadcastWith(form(value), whole);
  if (whole.empty()) return;
  const std::array<Output, 3> roots = {{{nullptr, offset}, {nullptr, value}, {nullptr, condition}}};
  ComputeFolds(roots);
  Program program;
  const Positions at = Compile(whole.shape(), roots, program);
  AxisSet may_meet = 0;
  for (size_t a = 0; a < whole.rank() && !distinct; ++a)
    may_meet |= AxisSet{program.operands[program.code[at[table]].operand].axes[a].stride == 0} << a;
  const size_t inner_loops = program.Arrange(may_meet, std::nullopt);
  plan_.Add(foothill::Scatter{std::move(program), inner_loops, combiner, at[table], at[offset], at[value],
                              condition == kNoValue ? kNoValue : at[condition]});
}

}  // namespace foothill
