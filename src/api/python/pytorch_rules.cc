#include "api/python/pytorch_rules.h"

#include "operators/schema/checks.h"
#include "plan/build.h"

namespace foothill::bridge {

void CheckIndicesAllTheSame(const ops::Operator& op, std::span<const Argument> arguments, Plan& plan) {
  if (op.short_name() != "IndexSelect" && op.short_name() != "InplaceIndexCopy") return;
  const View x = std::get<Array>(arguments[0]).view.AtLeast1d();
  const size_t axis = ops::AxisOf({"dim"}, std::get<int64_t>(arguments[1]), x.rank());
  AddIndexCheck(plan, std::get<Array>(arguments[2]).view.AtLeast1d(), x.extent(axis));
}

std::optional<DType> DirectDTypeOfList(std::span<const Argument> arguments) {
  const auto* list = std::get_if<std::vector<Array>>(arguments.data());
  if (list == nullptr || list->empty()) return std::nullopt;
  DType of_all = list->front().view.dtype;
  bool are_mixed = false;
  bool has_blanks = false;
  const Array& out = std::get<Array>(arguments.back());
  for (const Array& array : *list) {
    has_blanks |= array.view.rank() == 1 && array.view.empty();
    if (array.view.dtype == of_all || (out.exists && array.view.empty())) continue;
    are_mixed = true;
    of_all = graph::Promoted(array.view.dtype, of_all);
  }
  if (!are_mixed) return std::nullopt;
  if (out.exists) return of_all == out.view.dtype ? std::nullopt : std::optional(out.view.dtype);
  return has_blanks ? std::optional(of_all) : std::nullopt;
}

}  // namespace foothill::bridge
