// The discrete Fourier transform.
#include <cmath>

#include "operators/schema/declare.h"

namespace foothill::ops {

FH_OPERATOR(Stft,
            ("As torch.stft, with no padding. Its C names start with acl, not with aclnn.",
             Takes(kComplex + kFloat64 + DTypeSet{DType::kF32}).NotOnOlder(), Prefix("acl"), Torch("stft")),
            (In, self, Rank(1, 2)), (OptionalIn, windowOptional), (Out, out), (Int64, nFft),
            (Int64, hopLength), (Int64, winLength), (Flag, normalized), (Flag, onesided),
            (Flag, returnComplex)) {
  const int64_t samples = self.extent(-1);
  FH_REQUIRE(
      0 < winLength && winLength <= nFft && nFft <= std::min<int64_t>(samples, 1 << 30) && hopLength > 0,
      "winLength is {}, nFft {} and hopLength {}, but they must be positive, with winLength <= nFft <= {}",
      winLength, nFft, hopLength, std::min<int64_t>(samples, 1 << 30));
  RequireShape(windowOptional, {winLength});
  FH_CHECK(IsComplexType(out.dtype) == returnComplex, kBadDType, "out is {} but returnComplex is {}",
           out.dtype, returnComplex);

  // A short window lies in the middle of its frame.
  const int64_t first = (nFft - winLength) / 2;
  const Value signals = Slice(AtLeastRank(self, 2), 1, first, samples - first);
  Value frames = Unfold(signals, 1, (samples - nFft) / hopLength + 1, hopLength, winLength);
  if (!windowOptional.missing) frames = frames * windowOptional;
  if (normalized) frames = frames / std::sqrt(nFft);
  frames = Pad(frames, 2, first, nFft - winLength - first);
  Value spectra = SwapAxes(FourierTransform(frames, onesided ? nFft / 2 + 1 : nFft), 1, 2);
  if (!returnComplex) spectra = BitCast(spectra, PartOf(spectra.dtype));
  Store(out, self.rank() == 1 ? Select(spectra, 0, 0) : spectra);
}

}  // namespace foothill::ops
