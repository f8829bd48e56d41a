// What the operators on lists of tensors share.
#pragma once

#include <functional>

#include "operators/schema/checks.h"

namespace foothill::ops {

inline constexpr Support kFloatItems = Takes(kFloats).Tolerating(kFloat64).NotOnOlder().OfAnyRank();
inline constexpr Support kItems =
    Takes(kFloats + DTypeSet{DType::kI32}).Tolerating(kFloat64 + kIntegers).NotOnOlder().OfAnyRank();
inline constexpr Support kSummedItems = Takes(kFloats + kIntegers - DTypeSet{DType::kI64})
                                            .Tolerating(kFloat64 + kIntegers)
                                            .NotOnOlder()
                                            .OfAnyRank();

void RequireCount(const char* name, size_t count, Tensors out);
// out[i] = value(i), where all the tensors of one position are alike.
void StoreEach(Tensors out, std::initializer_list<Tensors> inputs, const std::function<Value(size_t)>& value);

}  // namespace foothill::ops
