#include "api/aclnn/phases.h"
#include "operators/attention/layouts.h"

namespace foothill::api {

aclnnStatus PhaseOneForLongestKeys(const ops::Operator& op, const ops::RawArgument* arguments,
                                   uint64_t* workspaceSize, aclOpExecutor** executor) noexcept {
  FixedVector<ops::RawArgument, 50> changed;
  for (size_t i = 0; i < op.parameters.size(); ++i) changed.push_back(arguments[i]);
  const auto named = [&](std::string_view name) -> ops::RawArgument& {
    return changed[std::ranges::find(op.parameters, name, &ops::Parameter::name) - op.parameters.begin()];
  };
  // With no lengths, each sequence is as long as its cache allows. Packed keys have no such cache.
  const auto* layout = static_cast<const char*>(named("inputLayout").pointer);
  if (named("blockTableOptional").pointer != nullptr || layout == nullptr || !ops::IsPacked(layout))
    named("actualSeqLengthsKvOptional") = ops::RawArgument(static_cast<const aclIntArray*>(nullptr));
  return PhaseOne(op, changed.begin(), workspaceSize, executor);
}

}  // namespace foothill::api
