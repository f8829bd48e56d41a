#pragma once

#include <string>
#include <string_view>

namespace foothill::observers {

// A run is the eldest forebear that was started with this variable on, such as ctest or torchrun, and all
// that it starts. This names it by that process's id and start time.
std::string NameOfRun(std::string_view variable);

}  // namespace foothill::observers
