// The legacy path, on which an operator goes by its name. Nothing is kept between calls.
#include "api/aclop/binding.h"
#include "api/boundary.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// The values of cubeMathType that ACL_ALLOW_HF32 comes to.
constexpr int64_t kKeepFloat32 = 0;
constexpr int64_t kUseFloat16 = 2;
constexpr int64_t kUseHf32 = 3;
std::atomic<int64_t> convolution_math = kUseHf32;
std::atomic<int64_t> matmul_math = kKeepFloat32;

std::vector<LegacyTensor> TensorsOf(const char* name, int count, const aclTensorDesc* const* descs,
                                    const aclDataBuffer* const* buffers) {
  FH_CHECK(count >= 0 && (count == 0 || (descs != nullptr && buffers != nullptr)), ACL_ERROR_INVALID_PARAM,
           "there are {} {}, which is negative or has no arrays", count, name);
  std::vector<LegacyTensor> tensors;
  for (int i = 0; i < count; ++i) {
    FH_CHECK(descs[i] != nullptr && buffers[i] != nullptr, ACL_ERROR_INVALID_PARAM,
             "{}[{}] or its descriptor is null", name, i);
    tensors.push_back({descs[i], buffers[i]});
  }
  return tensors;
}

Verdict JudgeLegacy(const LegacyCall& call, Profile profile) {
  const auto has_bfloat16 = [](const LegacyTensor& tensor) { return tensor.desc->dtype == ACL_BF16; };
  if (profile < Profile::kA2 &&
      (std::ranges::any_of(call.inputs, has_bfloat16) || std::ranges::any_of(call.outputs, has_bfloat16)))
    return {Error(ByChip(), fmt::format("the {} lacks bfloat16", ProfileName(profile)))};
  if (profile == Profile::k950)
    return {{}, {"it is on the legacy path, which torch_npu does not take on the 950"}};
  return {};
}

// Gives the shapes of the outputs that depend on the data.
std::vector<std::pair<Name, Shape>> Execute(const char* opType, std::vector<LegacyTensor> inputs,
                                            std::vector<LegacyTensor> outputs, const aclopAttr* attr,
                                            aclrtStream stream) {
  FH_REQUIRED(opType);
  const ops::LegacyOperator* row = ops::FindLegacyOperator(opType);
  FH_CHECK(row != nullptr, Lacking(ACL_ERROR_RT_FEATURE_NOT_SUPPORT),
           "the operator {} on the legacy path, which torch_npu also takes when an aclnn operator is missing",
           opType);
  const aclopAttr none;
  const bool is_older = CurrentProfile() < Profile::kA2;
  const LegacyCall call{std::move(inputs), std::move(outputs), attr != nullptr ? *attr : none,
                        is_older ? kUseFloat16 : matmul_math.load(),
                        is_older ? kUseFloat16 : convolution_math.load()};
  Announce(&runtime::Observer::OnNewCall, opType,
           [&](Profile profile) { return JudgeLegacy(call, profile); });
  DirectLaunch launch;
  try {
    LowerLegacy(*row, call, launch);
  } catch (const Error& error) {
    Fail(error.cause(), "{}, in the operator {}", error.what(), opType);
  }
  return launch.Submit(row->name, stream);
}

}  // namespace

aclError aclSetCompileopt(aclCompileOpt opt, const char* value) {
  return RuntimeCall(__func__, [&] {
    FH_REQUIRED(value);
    FH_CHECK(static_cast<uint32_t>(opt) <= 16, ACL_ERROR_INVALID_PARAM, "opt is {} but must be from 0 to 16",
             fmt::underlying(opt));
    // A digit for convolutions, and one for matmuls.
    if (opt != ACL_ALLOW_HF32 || std::strlen(value) != 2) return;
    convolution_math = value[0] == '1' ? kUseHf32 : kKeepFloat32;
    matmul_math = value[1] == '1' ? kUseHf32 : kKeepFloat32;
  });
}

aclError aclopCompileAndExecute(const char* opType, int numInputs, const aclTensorDesc* const* inputDesc,
                                const aclDataBuffer* const* inputs, int numOutputs,
                                const aclTensorDesc* const* outputDesc, aclDataBuffer* const* outputs,
                                const aclopAttr* attr, aclopEngineType /*engineType*/,
                                aclopCompileType /*compileFlag*/, const char* /*opPath*/,
                                aclrtStream stream) {
  return RuntimeCall(__func__, [&] {
    Execute(opType, TensorsOf("inputs", numInputs, inputDesc, inputs),
            TensorsOf("outputs", numOutputs, outputDesc, outputs), attr, stream);
  });
}

aclError aclopCompileAndExecuteV2(const char* opType, int numInputs, aclTensorDesc** inputDesc,
                                  aclDataBuffer** inputs, int numOutputs, aclTensorDesc** outputDesc,
                                  aclDataBuffer** outputs, aclopAttr* attr, aclopEngineType /*engineType*/,
                                  aclopCompileType /*compileFlag*/, const char* /*opPath*/,
                                  aclrtStream stream) {
  return RuntimeCall(__func__, [&] {
    for (const auto& [name, shape] :
         Execute(opType, TensorsOf("inputs", numInputs, inputDesc, inputs),
                 TensorsOf("outputs", numOutputs, outputDesc, outputs), attr, stream))
      outputDesc[name.index]->dims.assign(shape.begin(), shape.end());
  });
}
