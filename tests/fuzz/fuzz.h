#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace foothill::test {

// Makes one call of an operator out of any bytes, and throws if it is neither refused cleanly nor right.
// Gives the name of the operator if it wrote something.
std::optional<std::string_view> Fuzz(std::span<const uint8_t> bytes);

}  // namespace foothill::test
