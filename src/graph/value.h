// A tensor as a formula sees it: what its elements are, and not where or when they are computed.
#pragma once

#include "core/view.h"

namespace foothill::graph {

struct Node;

// A value shares in the ownership of its node, and so of all that it is computed from. It never changes.
// Copies of one value may not be used by two threads at once.
class Value {
 public:
  // Stands for an optional argument that was left out. A view of it is missing too.
  Value() = default;
  // A number in the source. It takes the dtype of what it is combined with.
  Value(double number) : dtype(DType::kF64), literal_(number), is_literal_(true) {}
  Value(const Node& node, DType type);
  Value(const Value& other);
  Value& operator=(Value other);
  ~Value();

  explicit operator bool() const { return node_ != nullptr || is_literal_; }
  Shape shape() const;
  size_t rank() const;
  // Here and in every function of the graph, a negative axis counts from the end.
  int64_t extent(int64_t axis) const;
  int64_t size() const;
  bool empty() const;

  bool is_literal() const { return is_literal_; }
  double literal() const { return literal_; }
  const Node& node() const { return *node_; }

  // A narrow type is computed in a wider one, which its node then has. It is rounded only when it is
  // converted or stored.
  DType dtype = DType::kU8;

 private:
  const Node* node_ = nullptr;
  double literal_ = 0;
  bool is_literal_ = false;
};

using Values = std::span<const Value>;

// The elements of one of a call's buffers, as they are before the call.
Value Input(const View& memory);

inline bool IsIntegral(DType dtype) { return Info(dtype).kind < Kind::kFloat; }
inline bool IsComplexType(DType dtype) { return Info(dtype).kind == Kind::kComplex; }
// The type of a number's real part.
inline DType PartOf(DType dtype) {
  return dtype == DType::kC128  ? DType::kF64
         : dtype == DType::kC64 ? DType::kF32
         : dtype == DType::kC32 ? DType::kF16
                                : dtype;
}

}  // namespace foothill::graph
