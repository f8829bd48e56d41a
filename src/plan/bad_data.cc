#include "plan/bad_data.h"
#include "core/error.h"

namespace foothill {

void BadData::Throw() const {
  constexpr int kStatus = ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
  if (kind == Kind::kCount) Fail(kStatus, "repeats[{}] is {} but a count must be 0 or more", position, value);
  if (kind == Kind::kIndex)
    Fail({kStatus, Topic::kIndex}, "index[{}] is {} but must be 0 or more and below {}", position, value,
         limit);
  if (kind == Kind::kComputedIndex)
    Fail({kStatus, Topic::kIndex}, "an index is {} but its axis has extent {}", value, limit);
  Fail(kStatus, "the counts in repeats add up to {} but outputSize is {}",
       value < 0 ? "more than int64 holds" : fmt::to_string(value), limit);
}

}  // namespace foothill
