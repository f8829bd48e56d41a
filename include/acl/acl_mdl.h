// Declares nothing. It is here because programs include it by name.
#ifndef FOOTHILL_ACL_ACL_MDL_H_
#define FOOTHILL_ACL_ACL_MDL_H_

#endif  // FOOTHILL_ACL_ACL_MDL_H_
