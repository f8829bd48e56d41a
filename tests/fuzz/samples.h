// Calls of any operator: a recorded one, mutated, in any layout and with random data.
#pragma once

#include "fuzz/trial.h"

namespace foothill::test {

Sample MakeSample(Choices& choose, const ops::Operator& op);

// Whether it sums or multiplies up floats. If so, the layout or the back end may decide their order, and so
// the last bits.
bool Accumulates(const ops::Operator& op, const Sample& sample);

// Whether its cubeMathType lets it round float32 to float16.
bool MayRoundToFloat16(const ops::Operator& op, const Sample& sample);

// Whether its values were chosen, as indices are, and must not be replaced with others.
bool HasChosenValues(const ops::Operator& op, const ops::Parameter& parameter, const Tensor& tensor);

}  // namespace foothill::test
