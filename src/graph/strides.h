// A view of a computed value is described on a dense array that stands for that value. These functions carry
// such a view over to the memory that the value really gets.
#pragma once

#include <optional>

#include "graph/node.h"

namespace foothill::graph {

// A node's own view, or else that dense array. An iota's counts in bytes.
View LayoutOf(const Node& node);

// The view that an iota of positions amounts to, on a dense array of this dtype.
View PartAt(const Node& iota, DType dtype);

// `part` is a view of a dense array with the shape of `whole`. Gives the same elements of `whole`, if strides
// can describe them.
std::optional<View> Rebase(View part, const View& whole);

// The reverse, for a `part` that names each element of `base` once: where those must lie, so that the part
// is `to`.
std::optional<View> Invert(View part, const View& base, View to);

// Widens the extents of `view` to those that both broadcast to, or refuses the call.
void BroadcastWith(const View& other, View& view);

bool NameSameElements(const View& a, const View& b);

// The value of such a part of x, in views.cc. It is of a copy if it has to be.
Value AsStrided(const Value& x, const View& part);

}  // namespace foothill::graph
