// The failure of a launch that breaks a limit, with all that speaks against it.
#pragma once

#include "engine/engine.h"

namespace cudalint {

Fails refused(Engine &engine, const Accepted &accepted, Scenario &scenario, const Refusal &refusal,
              llvm::ArrayRef<Term> inputs);
/// The same where a search has chosen the inputs. `isMeant` if callers may well pass such values.
Fails refusedForInputs(Engine &engine, const Accepted &accepted, Scenario &scenario,
                       const Refusal &refusal, llvm::ArrayRef<Term> inputs, bool isMeant);

} // namespace cudalint
