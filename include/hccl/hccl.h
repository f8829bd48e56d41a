// The collective library.
#ifndef FOOTHILL_HCCL_HCCL_H_
#define FOOTHILL_HCCL_HCCL_H_

#include "hccl_comm.h"
#include "hccl_types.h"

#endif  // FOOTHILL_HCCL_HCCL_H_
