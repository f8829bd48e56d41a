#include "plan/libraries.h"

namespace foothill {

Work Factorize::work() const {
  // Small matrices cost far more than their arithmetic.
  const int64_t depth = std::min(views[0].extent(1), views[0].extent(2)) + 32;
  return {written_bytes(), written_bytes() + Amount(Size(std::array{views[inputs - 1].size(), depth}), 4)};
}

std::string Factorize::Details() const {
  constexpr std::array kKindNames = {
      "cholesky", "qr", "svd", "inverse", "pivots", "solve", "solve with a unit diagonal"};
  return fmt::format("{}: {}", kKindNames[static_cast<size_t>(kind)], Arrays::Details());
}

}  // namespace foothill
