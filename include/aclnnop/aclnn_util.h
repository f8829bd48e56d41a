// The export macro of the operator headers.
#ifndef FOOTHILL_ACLNNOP_ACLNN_UTIL_H_
#define FOOTHILL_ACLNNOP_ACLNN_UTIL_H_

#define ACLNN_API __attribute__((visibility("default")))

#endif  // FOOTHILL_ACLNNOP_ACLNN_UTIL_H_
