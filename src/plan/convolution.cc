#include "plan/convolution.h"

namespace foothill {

int64_t Window::CountIn(int64_t extent, bool rounds_up) const {
  const int64_t room = extent + before + after - reach() + (rounds_up ? stride - 1 : 0);
  if (room < 0) return 0;
  return room / stride + (rounds_up && room / stride * stride >= extent + before ? 0 : 1);
}

Work Convolution::work() const {
  const View& weight = (*this)[kWeight];
  const int64_t products = Size(std::array{(*this)[kFeatures].size(), weight.size() / weight.extent(0)});
  return {written_bytes(), Amount(products, 1) / 2 + Amount((*this)[kImage].size(), 8) + written_bytes()};
}

std::string Convolution::Details() const {
  constexpr std::array kNames = {"image", "weight", "features"};
  return fmt::format("to the {} in {} groups: {}", kNames[wanted()], options.groups, Arrays::Details());
}

}  // namespace foothill
