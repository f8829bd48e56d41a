// The whole runtime API.
#ifndef FOOTHILL_ACL_ACL_H_
#define FOOTHILL_ACL_ACL_H_

#include "acl_mdl.h"
#include "acl_op.h"
#include "acl_rt.h"

#endif  // FOOTHILL_ACL_ACL_H_
