#pragma once

#include <variant>

#include "backends/cuda/kernels/indices.h"
#include "backends/cuda/kernels/interpreter.h"
#include "backends/cuda/kernels/runs.h"
#include "backends/cuda/kernels/scatter.h"
#include "backends/cuda/kernels/transpose.h"

namespace foothill::cuda {

template <class... Kernels>
using PointerToAnyOf = std::variant<const Kernels*...>;

using Kernel =
    PointerToAnyOf<CopyWords<MoveMap<int32_t>>, CopyWords<MoveMap<int64_t>>, CopyWords<PadMap<int32_t>>,
                   CopyWords<PadMap<int64_t>>, CopyWords<GatherMap<int32_t>>, CopyWords<GatherMap<int64_t>>,
                   CopyWords<JoinMap<kFewStrips>>, CopyWords<JoinMap<kManyStrips>>, Transpose<SpacedLines>,
                   Transpose<ListedLines<kFewLines>>, Transpose<ListedLines<kManyLines>>, ConvertElements,
                   Dequantize, CheckIndices, ReportIndex, FindLastDuplicate, SumTiles, ScanTiles, ExpandRuns,
                   Interpreter, MakeWords<SortedRows>, MakeWords<Targets>, WriteSorted, SortShortRows,
                   CombineSorted>;

}  // namespace foothill::cuda
