// The data movement around one step of a streaming speech synthesizer, with all five core operators.
#include "aclnnop/aclnn_repeat.h"
#include "aclnnop/aclnn_repeat_interleave.h"
#include "aclnnop/aclnn_replication_pad1d.h"
#include "aclnnop/aclnn_stack.h"
#include "aclnnop/aclnn_strided_slice_assign_v2.h"
#include "example.h"

namespace {

constexpr int64_t kSpeakers = 8;
constexpr int64_t kBands = 80;
constexpr int64_t kFrames = 400;
constexpr int64_t kHalo = 3;  // What a convolution of width 7 needs at each end.
constexpr int64_t kPadded = kFrames + 2 * kHalo;
constexpr int64_t kHistory = 4 * kPadded;

// Frame f of speaker s holds 1000 s + f in every band, so that a printed value shows where it came from.
std::vector<float> Spectrogram(int64_t speaker) {
  std::vector<float> values(kBands * kFrames);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(1000 * speaker + i % kFrames);
  return values;
}

}  // namespace

int main() {
  Device device;
  std::printf("One step of a speech synthesizer, on %s.\n\n", aclrtGetSocName());

  std::printf("1. RepeatInterleaveTensor: the durations of 5 phonemes become the phoneme of each frame.\n");
  aclTensor* durations = device.Upload<int32_t>({5}, ACL_INT32, {3, 1, 0, 4, kFrames - 8});
  aclTensor* phonemes = device.Empty({kFrames}, ACL_INT32);
  device.Run(aclnnRepeatInterleaveTensorGetWorkspaceSize, aclnnRepeatInterleaveTensor, durations, kFrames,
             phonemes);
  Print("   first frames", device.Download<int32_t>(phonemes, 10));

  std::printf("2. Repeat: every speaker gets that alignment, [400] -> [8, 400].\n");
  aclTensor* alignments = device.Empty({kSpeakers, kFrames}, ACL_INT32);
  device.Run(aclnnRepeatGetWorkspaceSize, aclnnRepeat, phonemes, Ints{kSpeakers, 1}.get(), alignments);
  const std::vector<int32_t> aligned = device.Download<int32_t>(alignments, kFrames + 5);
  Print("   speaker 0 ends, speaker 1 begins", std::vector<int32_t>(aligned.end() - 7, aligned.end()));

  std::printf("3. Stack: 8 spectrograms of [80, 400] become one batch.\n");
  std::vector<aclTensor*> spectrograms(kSpeakers);
  for (int64_t s = 0; s < kSpeakers; ++s)
    spectrograms[s] = device.Upload({kBands, kFrames}, ACL_FLOAT, Spectrogram(s + 1));
  aclTensorList* list = aclCreateTensorList(spectrograms.data(), spectrograms.size());
  aclTensor* batch = device.Empty({kSpeakers, kBands, kFrames}, ACL_FLOAT);
  device.Run(aclnnStackGetWorkspaceSize, aclnnStack, list, 0, batch);
  const std::vector<float> stacked = device.Download<float>(batch, kBands * kFrames + 2);
  Print("   speaker 0 ends, speaker 1 begins", std::vector<float>(stacked.end() - 4, stacked.end()));

  std::printf("4. ReplicationPad1d: each band gets 3 more frames at both ends, for the vocoder.\n");
  aclTensor* padded = device.Empty({kSpeakers, kBands, kPadded}, ACL_FLOAT);
  device.Run(aclnnReplicationPad1dGetWorkspaceSize, aclnnReplicationPad1d, batch, Ints{kHalo, kHalo}.get(),
             padded);
  Print("   first frames", device.Download<float>(padded, 6));

  std::printf("5. StridedSliceAssignV2: the chunk goes into the second slot of the history, in place.\n");
  aclTensor* history = device.Upload({kSpeakers, kBands, kHistory}, ACL_FLOAT,
                                     std::vector<float>(kSpeakers * kBands * kHistory));
  device.Run(aclnnStridedSliceAssignV2GetWorkspaceSize, aclnnStridedSliceAssignV2, history, padded,
             Ints{kPadded}.get(), Ints{2 * kPadded}.get(), Ints{1}.get(), Ints{-1}.get());
  const std::vector<float> kept = device.Download<float>(history, kPadded + 5);
  Print("   where the slot begins", std::vector<float>(kept.end() - 7, kept.end()));

  std::printf("\nA mistake gets the vendor's status, and a message that says what is wrong:\n");
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  const int status = aclnnStackGetWorkspaceSize(list, 1, batch, &workspace_size, &executor);
  std::printf("   %d %s\n", status, aclGetRecentErrMsg());

  aclDestroyTensorList(list);
  for (aclTensor* tensor : {durations, phonemes, alignments, batch, padded, history})
    aclDestroyTensor(tensor);
}
