// The few cases in which the Python package follows PyTorch, and so differs from the vendor's operators.
#pragma once

#include "api/python/bridge.h"
#include "plan/plan.h"

namespace foothill::bridge {

// PyTorch checks the indices of a selection even if no element moves.
void CheckIndicesAllTheSame(const ops::Operator& op, std::span<const Argument> arguments, Plan& plan);

// PyTorch converts each array that it joins straight to the type of the result, and counts those of shape [0]
// towards that. The vendor goes by way of the common type of the others. Gives the result's, where the two
// may differ.
std::optional<DType> DirectDTypeOfList(std::span<const Argument> arguments);

}  // namespace foothill::bridge
