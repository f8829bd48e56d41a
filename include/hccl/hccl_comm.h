// The settings of the collective library. Foothill has no communicators.
#ifndef FOOTHILL_HCCL_HCCL_COMM_H_
#define FOOTHILL_HCCL_HCCL_COMM_H_

#include "../acl/acl.h"
#include "hccl_types.h"

#ifdef __cplusplus
extern "C" {
#endif

ACL_FUNC_VISIBILITY HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue);
ACL_FUNC_VISIBILITY HcclResult HcclGetConfig(HcclConfig config, HcclConfigValue* configValue);

#ifdef __cplusplus
}
#endif

#endif  // FOOTHILL_HCCL_HCCL_COMM_H_
