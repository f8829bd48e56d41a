// `make generate` writes this file from the declarations in src/operators.
#ifndef FOOTHILL_ACLNNOP_ACLNN_MASKED_FILL_SCALAR_H_
#define FOOTHILL_ACLNNOP_ACLNN_MASKED_FILL_SCALAR_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {

}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_ACLNN_MASKED_FILL_SCALAR_H_
