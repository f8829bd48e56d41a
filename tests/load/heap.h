// Replaces operator new for the whole process, to count what is held and to fail on demand.
#pragma once

#include <cstdint>

namespace foothill::test::heap {

int64_t HeldBytes();

// After `successes` more allocations, on any thread, `failures` in a row fail.
void FailAfter(int64_t successes, int64_t failures);
// Lets all succeed again. True if one has failed.
bool Recover();

}  // namespace foothill::test::heap
