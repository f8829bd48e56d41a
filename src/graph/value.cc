#include "graph/value.h"

#include "core/error.h"
#include "graph/node.h"

namespace foothill::graph {
namespace {

constexpr int kMostNodes = 1 << 21;

struct NodeCounts {
  uint64_t made;
  int alive;
};
thread_local NodeCounts node_counts;

void DestroyNodes(const Node* dead) {
  NodeCounts& counts = node_counts;
  for (dead->next_dead = nullptr; dead != nullptr; --counts.alive) {
    const Node* next = dead->next_dead;
    for (const Node* input : dead->inputs) {
      if (--input->owners == 0) input->next_dead = std::exchange(next, input);
    }
    delete std::exchange(dead, next);
  }
}

}  // namespace

Value::Value(const Node& node, DType type) : dtype(type), node_(&node) { ++node.owners; }

Value::Value(const Value& other)
    : dtype(other.dtype), node_(other.node_), literal_(other.literal_), is_literal_(other.is_literal_) {
  if (node_ != nullptr) ++node_->owners;
}

Value& Value::operator=(Value other) {
  dtype = other.dtype;
  literal_ = other.literal_;
  is_literal_ = other.is_literal_;
  std::swap(node_, other.node_);
  return *this;
}

Value::~Value() {
  if (node_ != nullptr && --node_->owners == 0) DestroyNodes(node_);
}

Shape Value::shape() const { return is_literal_ ? Shape() : node_->view.shape(); }
size_t Value::rank() const { return is_literal_ ? 0 : node_->view.rank(); }
int64_t Value::extent(int64_t axis) const { return node_->view.extent(AxisIndex(axis, rank())); }
int64_t Value::size() const { return Size(shape()); }
bool Value::empty() const { return !is_literal_ && node_->view.empty(); }

Value MakeValue(Operation&& operation, const View& view, Values inputs) {
  NodeCounts& counts = node_counts;
  FH_IMPLEMENTED(counts.alive < kMostNodes, "graphs of more than {} nodes, which these shapes need",
                 kMostNodes);
  auto* node = new Node(std::move(operation), view, counts.made++);
  ++counts.alive;
  Value value(*node, view.dtype);
  node->inputs.reserve(inputs.size());
  for (const Value& input : inputs) ++node->inputs.emplace_back(&input.node())->owners;
  return value;
}

std::vector<Value> ResultsOf(Step&& step, std::initializer_list<Value> inputs, std::span<const View> results,
                             bool is_dense) {
  Arrays& arrays = ArraysOf(step);
  std::vector<Value> present;
  for (const Value& input : inputs) {
    arrays.views.push_back(input ? present.emplace_back(input).node().view : View());
  }
  arrays.inputs = inputs.size();
  arrays.views.insert(arrays.views.end(), results.begin(), results.end());
  std::vector<Value> values = {
      MakeValue(node::Named{std::make_shared<const Step>(std::move(step)), is_dense}, results[0], present)};
  for (size_t i = 1; i < results.size(); ++i)
    values.push_back(results[i].rank() > 0 ? MakeValue(node::Result{i}, results[i], {values[0]}) : Value());
  return values;
}

Value Input(const View& memory) { return MakeValue(node::Input{}, memory); }

}  // namespace foothill::graph
