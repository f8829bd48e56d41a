// Declares nothing. It is here because programs include it by name.
#ifndef FOOTHILL_ACL_ERROR_CODES_GE_ERROR_CODES_H_
#define FOOTHILL_ACL_ERROR_CODES_GE_ERROR_CODES_H_

#endif  // FOOTHILL_ACL_ERROR_CODES_GE_ERROR_CODES_H_
