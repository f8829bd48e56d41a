// One driver for each kind of step. A driver picks a kernel, and cuts the output into tiles for the threads.
#pragma once

#include "plan/plan.h"

namespace foothill::cpu {

void RunStep(const Move& move, Addresses addresses);
void RunStep(const Cast& cast, Addresses addresses);
void RunStep(const Pad& pad, Addresses addresses);
void RunStep(const Join& join, Addresses addresses);
void RunStep(const Runs& runs, Addresses addresses);

}  // namespace foothill::cpu
