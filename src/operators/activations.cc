// Activation functions and their gradients.
#include "ops/declare.h"

namespace foothill::ops {

FH_OPERATOR(Silu, ("silu", "self * sigmoid(self).", Takes(kFloats)), (In, self), (Out, out)) {
  Store(out, self * Sigmoid(self));
}

FH_OPERATOR(SiluBackward,
            ("silu_backward", "The gradient of Silu at `self`.", Takes(kFloats).NotListedFor(Profile::k310P)),
            (In, gradOutput), (In, self), (Out, gradInput)) {
  const Expr x = As(self, Promoted(gradOutput.dtype, self.dtype));
  const Expr sigmoid = Sigmoid(x);
  Store(gradInput, gradOutput * sigmoid * (1 + x * (1 - sigmoid)));
}

}  // namespace foothill::ops
