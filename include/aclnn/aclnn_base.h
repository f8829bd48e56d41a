// What every operator header needs.
#ifndef FOOTHILL_ACLNN_ACLNN_BASE_H_
#define FOOTHILL_ACLNN_ACLNN_BASE_H_

#include <cstdint>
#include <cstdlib>

#include "acl_meta.h"

extern "C" {

// Optional: operators need no set-up beyond a device.
ACL_FUNC_VISIBILITY aclnnStatus aclnnInit(const char* configPath);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFinalize();

}  // extern "C"

#endif  // FOOTHILL_ACLNN_ACLNN_BASE_H_
