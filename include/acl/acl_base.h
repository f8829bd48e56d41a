// Basic types and status codes.
#ifndef FOOTHILL_ACL_ACL_BASE_H_
#define FOOTHILL_ACL_ACL_BASE_H_

#include "acl_base_mdl.h"
#include "acl_base_rt.h"
#include "error_codes/ge_error_codes.h"
#include "error_codes/rt_error_codes.h"

#endif  // FOOTHILL_ACL_ACL_BASE_H_
